"""What can be read at leisure: the games on offer, their guides, and campaigns and games gone by."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from tablebox_game.games import GAMES, game_named
from tablebox_game.shown import Section, Setting
from tablebox_game.table.keeper import Keeper
from tablebox_game.table.records import Campaign, Line, Match
from tablebox_game.table.shelf import Shelf, Shelved

NEWEST = 2**62


class Offer(Struct, frozen=True, kw_only=True):
    """A game, with all that a start form needs."""

    name: str
    title: str
    blurb: str
    least: int
    most: int
    settings: tuple[Setting, ...]
    packs: tuple[Shelved, ...]
    remembered: Mapping[str, Mapping[str, Any]]  # by `cards`: the options that stand in for the defaults


class History(Struct, frozen=True):
    match: Match
    lines: tuple[Line, ...]


class Archive:
    def __init__(self, keeper: Keeper, shelf: Shelf) -> None:
        self._keeper = keeper
        self._shelf = shelf

    def offers(self) -> list[Offer]:
        shelved, remembered = self._shelf.listing(), self._keeper.room.party.remembered
        return [
            Offer(
                name=name,
                title=game.title,
                blurb=game.blurb,
                least=game.players[0],
                most=game.players[-1],
                settings=game.settings,
                packs=tuple(pack for pack in shelved if pack.game == name),
                remembered={cards: remembered.get(f"{name}/{cards}", {}) for cards in ("pack", "table")},
            )
            for name, game in GAMES.items()
        ]

    def guide(self, name: str, cards: Literal["pack", "table"] | None = None) -> tuple[Section, ...]:
        """The game on the table has the guide to its own pack and, unless `cards` says, way of playing."""
        play = self._keeper.room.play
        if play and play.game.name == name:
            return play.game.guide(cards or play.match.options["cards"])
        return game_named(name)(self._shelf.get(name)).guide(cards or "pack")

    def campaigns(self) -> list[Campaign]:
        """Newest first."""
        present = self._keeper.room.tallied
        return [present, *(old for old in self._keeper.store.campaigns() if old.id != present.id)]

    def matches(self, campaign: int, before: int = NEWEST) -> list[Match]:
        return self._keeper.store.matches(campaign, before)

    def history(self, match: int) -> History:
        return History(*self._keeper.store.history(match))
