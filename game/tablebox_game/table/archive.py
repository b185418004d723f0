"""Look-ups that are no part of a view: the games on offer, their guides, and past campaigns and games."""

from msgspec import Struct

from tablebox_game.games import GAMES, game_named
from tablebox_game.shown import BOX_DEALS, Cards, Section
from tablebox_game.storage.library import PackLibrary, PackSummary
from tablebox_game.storage.records import Campaign, Line, Match
from tablebox_game.table.callers import Phone
from tablebox_game.table.start_form import Offer, StartChoices, StartForm, fill_in
from tablebox_game.table.store import TableStore

NEWEST = 2**62


class History(Struct, frozen=True):
    match: Match
    lines: tuple[Line, ...]


class Archive:
    """Reached as `Table.archive`. It only reads, and needs no lock."""

    def __init__(self, store: TableStore, library: PackLibrary) -> None:
        self._store = store
        self._library = library

    def offers(self) -> list[Offer]:
        listing = self._library.listing()
        return [self._offer(name, listing) for name in GAMES]

    def start_form(self, name: str, choices: StartChoices, phone: Phone) -> StartForm:
        state = self._store.state
        own, seats = state.seat_of(phone), [seat.id for seat in state.party.seats]
        return fill_in(self._offer(name, self._library.listing()), seats, choices, own.id if own else None)

    def guide(self, name: str, cards: Cards | None = None) -> tuple[Section, ...]:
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

    def _offer(self, name: str, listing: list[PackSummary]) -> Offer:
        game, remembered = game_named(name), self._store.state.party.remembered
        asks_about_cards = any(setting.key == "cards" for setting in game.settings)
        return Offer(
            name=name,
            title=game.title,
            blurb=game.blurb,
            least=game.players[0],
            most=game.players[-1],
            settings=game.settings if asks_about_cards else (BOX_DEALS, *game.settings),
            packs=tuple(pack for pack in listing if pack.game == name),
            remembered={cards: remembered.get(f"{name}/{cards}", {}) for cards in ("pack", "table")},
            seatless=game.seatless,
        )
