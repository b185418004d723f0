"""The set-ups that the suites shared by every game run through. A new game adds its own here."""

import pytest

from tablebox_game import packs
from tablebox_game.chance import Chance
from tablebox_game.games import GAMES, read_options

SETUPS = [
    ("calypso", 6, {}),
    ("calypso", 8, {"ace": True}),
    ("calypso", 9, {"spy": True}),
    ("calypso", 12, {"ace": True, "spy": True}),
    ("calypso", 7, {"cards": "table"}),
    ("fleet", 2, {}),
    ("fleet", 1, {"refill": "top_up"}),
    ("fleet", 2, {"realistic": True, "peril": True}),
    ("fleet", 2, {"realistic": True, "refill": "fresh"}),
    ("fleet", 2, {"cards": "table"}),
]

every_setup = pytest.mark.parametrize(
    "setup", SETUPS, ids=["-".join([game, str(players), *options]) for game, players, options in SETUPS]
)


def deal(setup, seed):
    name, players, options = setup
    game = GAMES[name](packs.builtin(name))
    seats = tuple(f"s{number}" for number in range(1, players + 1))
    return game, seats, game.deal(seats, read_options(GAMES[name], options), Chance.seeded(seed))
