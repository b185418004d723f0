"""Games' own screens, which are optional. The module named after a game sets `SCREEN` to its class."""

from importlib import import_module
from importlib.util import find_spec

from tablebox_device.screens.game_screen import GameScreen


def screen_for(game: str) -> type[GameScreen]:
    module = f"{__name__}.{game}"
    return import_module(module).SCREEN if find_spec(module) else GameScreen
