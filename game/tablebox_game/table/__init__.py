"""The only door to a game: seats, one lock, the store, undo and those who watch."""

from tablebox_game.table.callers import BOX, Caller, Phone
from tablebox_game.table.table import Reply, Table

__all__ = ["BOX", "Caller", "Phone", "Reply", "Table"]
