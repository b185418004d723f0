"""The date, as the seated phones tell it. A Pi has no clock of its own, so the system's is never read."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta

from msgspec.structs import replace

from tablebox_game.table.callers import Phone
from tablebox_game.table.state import TableState

_YEARS = range(2025, 2100)
_NIGHT_ENDS = timedelta(hours=5)  # until then, a game belongs to the evening before
_LONGEST_GAP = timedelta(days=400)  # that one phone alone is believed about


class Calendar:
    """Holds what each phone's clock last read, and carries that forward. Nothing of it outlasts a restart."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._offers: dict[str, tuple[str, datetime, float]] = {}  # by key: address, its time, and ours

    def offer(self, state: TableState, phone: Phone, local_time: str) -> None:
        """Ignores whatever is not a likely time from a seated phone. It needs no lock."""
        with suppress(ValueError):
            told = datetime.strptime(local_time[:20], "%Y-%m-%dT%H:%M")
            if told.year in _YEARS:
                offers = {**self._offers, phone.key: (phone.address or phone.key, told, self._clock())}
                self._offers = {s.key: offers[s.key] for s in state.party.seats if s.key and s.key in offers}

    def stamping(self, before: TableState, state: TableState) -> TableState:
        """Dates a game as it is dealt or, if no date was known then, as it ends."""
        active = state.active
        if not active or active.match.date:
            return state
        if state.party.games == before.party.games and not (before.game_is_on and active.match.ending):
            return state
        day, witnesses = self._tonight(state)
        if day is None:
            return state
        state = replace(state, active=replace(active, match=replace(active.match, date=day.isoformat())))
        return state.with_party(agreed_date=day.isoformat()) if witnesses > 1 else state

    def _tonight(self, state: TableState) -> tuple[date | None, int]:
        """The date that more than half give, and how many do. Seats at one address have one say."""
        offers, now = self._offers, self._clock()
        seated = (offers[seat.key] for seat in state.party.seats if seat.key and seat.key in offers)
        days = {who: (told + timedelta(seconds=now - at) - _NIGHT_ENDS).date() for who, told, at in seated}
        for day, count in Counter(days.values()).most_common(1):
            if 2 * count > len(days) and (count > 1 or _follows(day, state.party.agreed_date)):
                return day, count
        return None, 0


def _follows(day: date, agreed: str | None) -> bool:
    return agreed is None or timedelta() <= day - date.fromisoformat(agreed) <= _LONGEST_GAP
