"""What goes on paper: `receipts` lays out tickets, results and slips, and `print_jobs` sends them."""
