"""Taking, changing and giving up seats."""

from collections.abc import Sequence
from itertools import count
from typing import Literal

from msgspec.structs import replace

from tablebox_game.contract import SeatId
from tablebox_game.errors import Clash, Illegal
from tablebox_game.table.callers import Phone
from tablebox_game.table.campaign import medals_by_likeness, renaming
from tablebox_game.table.names import clean_name, likeness
from tablebox_game.table.records import Seat, SeatKind
from tablebox_game.table.room import Room

MAX_SEATS = 40


def add(room: Room, name: str | None, kind: SeatKind, phone: Phone | None = None) -> Room:
    """With no name, the seat gets one such as "Player 3"."""
    if len(room.party.seats) >= MAX_SEATS:
        raise Clash("table_full", f"All {MAX_SEATS} seats are taken. Remove one first.")
    number = room.party.joined + 1
    if name is None:
        stock = (room.words.say(f"{kind}_seat", number=n) for n in count(number))
        name = next(name for name in stock if not _holder(room, name))
    seat = Seat(f"s{number}", _free_name(room, name), kind, phone.key if phone else None)
    return room.with_party(seats=(*room.party.seats, seat), joined=number)


def remove(room: Room, seat_id: SeatId) -> Room:
    seat = room.seat(seat_id)
    if room.game_is_on and seat_id in room.game_on().match.names:
        raise Clash(
            "game_on",
            f"{seat.name} is in this game. The table can answer for that seat, or deal again without it.",
        )
    left = room.with_party(seats=tuple(other for other in room.party.seats if other is not seat))
    return left.announcing("seat_removed", name=seat.name)


def rename(room: Room, seat_id: SeatId, typed: str, by: SeatId | None) -> Room:
    seat = room.seat(seat_id)
    if seat.kind == "phone" and by not in (seat_id, None):
        raise Illegal("not_yours", f"Only {seat.name}'s own phone can change that name.")
    name = _free_name(room, typed, seat)
    if name == seat.name:
        return room
    # Two people's standings, once added together, could never be parted again.
    known = medals_by_likeness(room.tallied)
    was, becomes = likeness(seat.name), likeness(name)
    if was != becomes and was in known and becomes in known:
        raise Clash("name_taken", f"Someone called {name} has played in this campaign. Choose another name.")
    room = replace(
        _changed(room, replace(seat, name=name)), campaign=renaming(room.campaign, seat.name, name)
    )
    if play := room.play:
        # By name, since someone who left and came back played that game from another seat.
        names = {each: name if likeness(old) == was else old for each, old in play.match.names.items()}
        room = replace(room, play=replace(play, match=replace(play.match, names=names)))
    return room.announcing("renamed", was=seat.name, name=name)


def order(room: Room, seat_ids: Sequence[SeatId]) -> Room:
    room.between_games("change the order")
    if sorted(seat_ids) != sorted(seat.id for seat in room.party.seats):
        raise Illegal("bad_order", "The order must name every seat at the table, once each.")
    return room.with_party(seats=tuple(map(room.seat, seat_ids)))


def reclaim(room: Room, seat_id: SeatId, phone: Phone) -> Room:
    seat = replace(room.seat(seat_id), kind="phone", key=phone.key)
    return _changed(room, seat).announcing("reclaimed", seat=seat_id)


def hand_over(room: Room, seat_id: SeatId, to: Literal["box", "bot"]) -> Room:
    seat = replace(room.seat(seat_id), kind=to, key=None)
    return _changed(room, seat).announcing(f"handed_to_{to}", seat=seat_id)


def _changed(room: Room, seat: Seat) -> Room:
    return room.with_party(seats=tuple(seat if other.id == seat.id else other for other in room.party.seats))


def _holder(room: Room, name: str) -> Seat | None:
    return next((seat for seat in room.party.seats if likeness(seat.name) == likeness(name)), None)


def _free_name(room: Room, typed: str, own: Seat | None = None) -> str:
    name = clean_name(typed)
    holder = _holder(room, name)
    if holder and holder is not own:
        raise Clash("name_taken", f"The name {holder.name} is taken. Choose another.")
    return name
