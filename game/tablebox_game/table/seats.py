"""Taking, changing and giving up seats."""

from collections.abc import Sequence
from itertools import count
from typing import Literal

from msgspec.structs import replace

from tablebox_game.contract import SeatId
from tablebox_game.errors import Clash, Illegal
from tablebox_game.storage.records import Seat, SeatKind
from tablebox_game.table.callers import Phone
from tablebox_game.table.campaign import medals_by_likeness, renaming
from tablebox_game.table.names import clean_name, likeness
from tablebox_game.table.state import TableState

MAX_SEATS = 40


def add(state: TableState, name: str | None, kind: SeatKind, phone: Phone | None = None) -> TableState:
    """With no name, the seat gets one such as "Player 3"."""
    if len(state.party.seats) >= MAX_SEATS:
        raise Clash("table_full", f"All {MAX_SEATS} seats are taken. Remove one first.")
    number = state.party.joined + 1
    if name is None:
        stock = (state.words.say(f"{kind}_seat", number=n) for n in count(number))
        name = next(name for name in stock if not _holder(state, name))
    seat = Seat(f"s{number}", _free_name(state, name), kind, phone.key if phone else None)
    return state.with_party(seats=(*state.party.seats, seat), joined=number)


def remove(state: TableState, seat_id: SeatId) -> TableState:
    seat = state.seat(seat_id)
    if state.game_is_on and seat_id in state.game_on().match.names:
        raise Clash(
            "game_on",
            f"{seat.name} is in this game. The table can answer for that seat, or deal again without it.",
        )
    left = state.with_party(seats=tuple(other for other in state.party.seats if other is not seat))
    return left.announcing("seat_removed", name=seat.name)


def rename(state: TableState, seat_id: SeatId, typed: str, by: SeatId | None) -> TableState:
    seat = state.seat(seat_id)
    if seat.kind == "phone" and by not in (seat_id, None):
        raise Illegal("not_yours", f"Only {seat.name}'s own phone can change that name.")
    name = _free_name(state, typed, seat)
    if name == seat.name:
        return state
    # Two people's standings, once added together, could never be parted again.
    known = medals_by_likeness(state.tallied)
    was, becomes = likeness(seat.name), likeness(name)
    if was != becomes and was in known and becomes in known:
        raise Clash("name_taken", f"Someone called {name} has played in this campaign. Choose another name.")
    state = replace(
        _changed(state, replace(seat, name=name)), campaign=renaming(state.campaign, seat.name, name)
    )
    if active := state.active:
        # By name, since someone who left and came back played that game from another seat.
        names = {each: name if likeness(old) == was else old for each, old in active.match.names.items()}
        state = replace(state, active=replace(active, match=replace(active.match, names=names)))
    return state.announcing("renamed", was=seat.name, name=name)


def order(state: TableState, seat_ids: Sequence[SeatId]) -> TableState:
    state.between_games("change the order")
    if sorted(seat_ids) != sorted(seat.id for seat in state.party.seats):
        raise Illegal("bad_order", "The order must name every seat at the table, once each.")
    return state.with_party(seats=tuple(map(state.seat, seat_ids)))


def reclaim(state: TableState, seat_id: SeatId, phone: Phone) -> TableState:
    seat = replace(state.seat(seat_id), kind="phone", key=phone.key)
    return _changed(state, seat).announcing("reclaimed", seat=seat_id)


def hand_over(state: TableState, seat_id: SeatId, to: Literal["box", "bot"]) -> TableState:
    seat = replace(state.seat(seat_id), kind=to, key=None)
    return _changed(state, seat).announcing(f"handed_to_{to}", seat=seat_id)


def _changed(state: TableState, seat: Seat) -> TableState:
    return state.with_party(
        seats=tuple(seat if other.id == seat.id else other for other in state.party.seats)
    )


def _holder(state: TableState, name: str) -> Seat | None:
    return next((seat for seat in state.party.seats if likeness(seat.name) == likeness(name)), None)


def _free_name(state: TableState, typed: str, own: Seat | None = None) -> str:
    name = clean_name(typed)
    holder = _holder(state, name)
    if holder and holder is not own:
        raise Clash("name_taken", f"The name {holder.name} is taken. Choose another.")
    return name
