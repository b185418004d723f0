"""Crisis on the Calypso: hidden roles for 6 to 12 players."""

from tablebox_game.calypso.game import Calypso

__all__ = ["Calypso"]
