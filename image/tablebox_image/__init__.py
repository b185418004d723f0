"""`make image` and `make update`. This runs on the builder's computer, with no root and no emulation."""
