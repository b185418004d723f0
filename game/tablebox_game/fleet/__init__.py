"""Space Fleet: a co-operative deck-builder for one or two."""

from tablebox_game.fleet.game import Fleet

__all__ = ["Fleet"]
