"""The box itself: its commands, its daemon, its drivers and its screens."""
