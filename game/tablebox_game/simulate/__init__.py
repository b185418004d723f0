"""Bot play in bulk, to see how a pack is balanced."""

from tablebox_game.simulate.playing import Plan, simulate
from tablebox_game.simulate.results import Rate, Results

__all__ = ["Plan", "Rate", "Results", "simulate"]
