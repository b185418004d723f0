"""Routes for who is at the table."""

from typing import Literal

from flask import Blueprint, Response
from msgspec import Struct

from tablebox_game.table import Reply, Table
from tablebox_web.json_io import EmptyBody, body, phone, view
from tablebox_web.routes.league import offer_time


class NameBody(Struct):
    name: str


class NewSeatBody(Struct):
    kind: Literal["box", "bot"] = "box"
    name: str | None = None


class SeatsBody(Struct):
    seats: tuple[str, ...]


class HandOverBody(Struct):
    to: Literal["box", "bot"]


def seat_routes(table: Table) -> Blueprint:
    routes = Blueprint("seats", __name__, url_prefix="/api")

    @routes.post("/join")
    def join() -> Response:
        holder = table.join(phone(), body(NameBody).name)
        offer_time(table, holder)
        return view(table, holder=holder)

    @routes.post("/leave")
    def leave() -> Response:
        body(EmptyBody)
        return view(table, table.remove_seat(phone()))

    @routes.post("/seats")
    def add() -> Response:
        asked = body(NewSeatBody)
        table.add_seat(phone(), asked.kind, asked.name)
        return view(table)

    @routes.post("/seats/order")
    def order() -> Response:
        return view(table, table.order_seats(phone(), body(SeatsBody).seats))

    @routes.post("/seats/remove")
    def remove_several() -> Response:
        return view(table, table.remove_seats(phone(), body(SeatsBody).seats))

    @routes.post("/seats/<seat>/name")
    def rename(seat: str) -> Response:
        return view(table, table.rename(phone(), seat, body(NameBody).name))

    @routes.post("/seats/<seat>/remove")
    def remove(seat: str) -> Response:
        body(EmptyBody)
        return view(table, table.remove_seat(phone(), seat))

    @routes.post("/seats/<seat>/reclaim")
    def reclaim(seat: str) -> Response:
        body(EmptyBody)
        return view(table, Reply.WAITING, holder=table.reclaim(phone(), seat))

    @routes.post("/seats/<seat>/hand-over")
    def hand_over(seat: str) -> Response:
        return view(table, table.hand_over(phone(), seat, body(HandOverBody).to))

    return routes
