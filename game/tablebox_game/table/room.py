"""All that is on the table at one moment, as a value. A change makes a new one, which counts once saved."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablebox_game.contract import AnyGame, Ask, Event, SeatId
from tablebox_game.errors import Clash, Illegal, NoSeat
from tablebox_game.table.callers import Caller, Phone
from tablebox_game.table.campaign import counting
from tablebox_game.table.records import Campaign, Line, Match, Move, Party, Seat
from tablebox_game.table.words import CATALOGUE
from tablebox_game.words import Words

LOG_LINES = 16


def new_id() -> str:
    """Random, because a counter would tell how many private things have happened."""
    return secrets.token_urlsafe(9)


def ask_key(ask: Ask) -> str:
    return f"{ask.kind}:{','.join(ask.seats)}"


class Play(Struct, frozen=True, kw_only=True):
    """The game on the table, after `move`."""

    game: AnyGame
    match: Match
    state: Any
    move: Move
    asks: Mapping[str, Ask] = {}  # by prompt id
    actions: Mapping[str, Ask] = {}

    @property
    def words(self) -> Words:
        return Words(self.game.catalogue, self.match.names)

    @property
    def open(self) -> dict[str, Ask]:
        return {**self.asks, **self.actions}

    def asking(self, kept: Mapping[str, str] | None = None) -> "Play":
        """With the asks of its state. One that stands unchanged keeps its id, as do those in `kept`."""
        standing = {ask: id_ for id_, ask in self.open.items() if id_ != self.move.id}

        def with_ids(asks: Iterable[Ask]) -> dict[str, Ask]:
            return {standing.get(ask) or (kept or {}).get(ask_key(ask)) or new_id(): ask for ask in asks}

        return replace(
            self, asks=with_ids(self.game.asks(self.state)), actions=with_ids(self.game.actions(self.state))
        )


class Room(Struct, frozen=True, kw_only=True):
    party: Party = Party()
    campaign: Campaign = Campaign()
    play: Play | None = None
    log: tuple[Line, ...] = ()  # the newest lines

    @property
    def words(self) -> Words:
        players = self.play.match.names if self.play else {}
        return Words(CATALOGUE, {**players, **{seat.id: seat.name for seat in self.party.seats}})

    @property
    def said(self) -> int:
        return self.log[-1].n if self.log else 0

    @property
    def tallied(self) -> Campaign:
        """The campaign as it stands, with the medals of a finished game that is still on the table."""
        return counting(self.campaign, self.play.match) if self.play else self.campaign

    @property
    def game_is_on(self) -> bool:
        return self.play is not None and self.play.match.ending is None

    def game_on(self) -> Play:
        if self.play is None:
            raise Clash("no_game", "No game is being played.")
        if not self.game_is_on:
            raise Clash("game_over", "The game is over. If a slip ended it, undo that move.")
        return self.play

    def between_games(self, wish: str) -> None:
        if self.game_is_on:
            raise Clash("game_on", f"A game is being played. Finish it or end it, then {wish}.")

    def seat(self, seat_id: SeatId) -> Seat:
        for seat in self.party.seats:
            if seat.id == seat_id:
                return seat
        raise Illegal("no_such_seat", f'There is no seat "{seat_id[:20]}" at this table.')

    def seat_of(self, phone: Phone) -> Seat | None:
        key = phone.key
        return next((seat for seat in self.party.seats if seat.key == key), None)

    def who(self, caller: Caller) -> SeatId | None:
        """The caller's seat, or None for the box. A phone with no seat is refused."""
        if not isinstance(caller, Phone):
            return None
        if seat := self.seat_of(caller):
            return seat.id
        raise NoSeat("no_seat", "This phone has no seat. Join the table first.")

    def with_party(self, **changes: Any) -> "Room":
        return replace(self, party=replace(self.party, **changes))

    def lines(self, events: Iterable[Event], words: Words, *, notice: bool = False) -> tuple[Line, ...]:
        return tuple(
            Line(n, event.kind, event.values, words.say(event.kind, **event.values), notice)
            for n, event in enumerate(events, self.said + 1)
        )

    def logging(self, lines: tuple[Line, ...]) -> "Room":
        return replace(self, log=self.log + lines)

    def trimmed(self) -> "Room":
        return replace(self, log=self.log[-LOG_LINES:])

    def announcing(self, kind: str, /, **values: Any) -> "Room":
        return self.logging(self.lines([Event(kind, values)], self.words, notice=True))
