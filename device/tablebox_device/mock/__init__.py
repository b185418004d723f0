"""Stand-ins for the lowest layer of hardware. Only `--mock` imports them."""
