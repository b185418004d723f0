"""The games that the box plays. A new one is a folder beside these, and a line here."""

from collections.abc import Mapping
from typing import Any

import msgspec

from tablebox_game.calypso import Calypso
from tablebox_game.contract import AnyGame, Options
from tablebox_game.errors import Illegal
from tablebox_game.fleet import Fleet

GAMES: Mapping[str, type[AnyGame]] = {
    "calypso": Calypso,
    "fleet": Fleet,
}


def games_with_cards() -> dict[str, type[AnyGame]]:
    """Those that packs can be written for."""
    return {name: game for name, game in GAMES.items() if game.entry_types}


def game_named(name: str) -> type[AnyGame]:
    if name not in GAMES:
        raise Illegal("no_such_game", f'There is no game called "{name[:40]}". Choose {" or ".join(GAMES)}.')
    return GAMES[name]


def read_options(game: type[AnyGame], given: Mapping[str, Any]) -> Options:
    try:
        options: Options = msgspec.convert(given, game.options_type)
    except msgspec.ValidationError as error:
        raise Illegal("bad_options", f"The options do not suit {game.title}: {error}.") from None
    return options
