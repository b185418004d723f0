"""Look-ups that are no part of a view: the games on offer, their guides, and past campaigns and games."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from tablebox_game.games import GAMES, game_named
from tablebox_game.shown import Section, Setting
from tablebox_game.storage.library import PackLibrary, PackSummary
from tablebox_game.storage.records import Campaign, Line, Match
from tablebox_game.table.store import TableStore

NEWEST = 2**62


class Offer(Struct, frozen=True, kw_only=True):
    """A game, with all that a start form needs."""

    name: str
    title: str
    blurb: str
    least: int
    most: int
    settings: tuple[Setting, ...]
    packs: tuple[PackSummary, ...]
    remembered: Mapping[str, Mapping[str, Any]]  # by `cards`: the options that stand in for the defaults


class History(Struct, frozen=True):
    match: Match
    lines: tuple[Line, ...]


class Archive:
    """Reached as `Table.archive`. It only reads, and needs no lock."""

    def __init__(self, store: TableStore, library: PackLibrary) -> None:
        self._store = store
        self._library = library

    def offers(self) -> list[Offer]:
        listing, remembered = self._library.listing(), self._store.state.party.remembered
        return [
            Offer(
                name=name,
                title=game.title,
                blurb=game.blurb,
                least=game.players[0],
                most=game.players[-1],
                settings=game.settings,
                packs=tuple(pack for pack in listing if pack.game == name),
                remembered={cards: remembered.get(f"{name}/{cards}", {}) for cards in ("pack", "table")},
            )
            for name, game in GAMES.items()
        ]

    def guide(self, name: str, cards: Literal["pack", "table"] | None = None) -> tuple[Section, ...]:
        """The game on the table has the guide to its own pack and, unless `cards` says, way of playing."""
        active = self._store.state.active
        if active and active.game.name == name:
            return active.game.guide(cards or active.match.options["cards"])
        return game_named(name)(self._library.get(name)).guide(cards or "pack")

    def campaigns(self) -> list[Campaign]:
        """Newest first."""
        present = self._store.state.tallied
        return [present, *(old for old in self._store.repository.campaigns() if old.id != present.id)]

    def matches(self, campaign: int, before: int = NEWEST) -> list[Match]:
        return self._store.repository.matches(campaign, before)

    def history(self, match: int) -> History:
        return History(*self._store.repository.history(match))
