"""One answer being worked out."""

from random import Random

from tablebox_game.calypso.components import CalypsoComponents
from tablebox_game.calypso.state import CalypsoState
from tablebox_game.steps import StepBuilder


class CalypsoMove(StepBuilder[CalypsoState]):
    """The rules change this as they run, and it gives the `Step` at the end."""

    def __init__(self, parts: CalypsoComponents, state: CalypsoState) -> None:
        super().__init__(state)
        self.parts = parts

    def generator(self) -> Random:
        """For a draw whose result somebody will see."""
        generator, rest = self.state.chance.generator()
        self.change(chance=rest)
        self.disclosed = True
        return generator
