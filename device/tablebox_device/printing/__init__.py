"""What goes on paper: `results` words a game, `receipts` lays out each paper, and `print_jobs` sends it."""
