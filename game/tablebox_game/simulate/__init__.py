"""Bot play in bulk, to see how a pack is balanced.

`simulate` turns a `Plan` into `Results`, and `report` puts those in words and charts.
"""

from tablebox_game.simulate.playing import Plan, simulate
from tablebox_game.simulate.results import Rate, Results

__all__ = ["Plan", "Rate", "Results", "simulate"]
