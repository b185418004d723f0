"""`tablebox doctor`: each check yields findings, and each failure comes with its cure."""
