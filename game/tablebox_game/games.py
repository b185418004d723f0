"""The games that the box plays. A new one is a folder beside these, and a line here."""

from collections.abc import Mapping
from typing import Any

import msgspec

from tablebox_game.calypso import Calypso
from tablebox_game.contract import AnyGame, Options
from tablebox_game.errors import Illegal
from tablebox_game.fleet import Fleet
from tablebox_game.texts import tr

GAMES: Mapping[str, type[AnyGame]] = {
    "calypso": Calypso,
    "fleet": Fleet,
}


def games_with_cards() -> dict[str, type[AnyGame]]:
    """Those that packs can be written for."""
    return {name: game for name, game in GAMES.items() if game.entry_types}


def game_named(name: str) -> type[AnyGame]:
    if name not in GAMES:
        raise Illegal(
            "no_such_game",
            tr('There is no game called "{name}". Choose {games:either}.', name=name[:40], games=list(GAMES)),
        )
    return GAMES[name]


def read_options(game: type[AnyGame], given: Mapping[str, Any]) -> Options:
    try:
        options: Options = msgspec.convert(given, game.options_type)
    except msgspec.ValidationError as error:
        raise Illegal(
            "bad_options", tr("The options do not suit {title}: {error}.", title=game.title, error=error)
        ) from None
    return options
