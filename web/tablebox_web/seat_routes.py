"""Routes for who is at the table."""

from typing import Literal

from flask import Blueprint, Response
from msgspec import Struct

from tablebox_game.table import Reply, Table
from tablebox_web.exchange import Nothing, body, phone, view


class Name(Struct):
    name: str


class NewSeat(Struct):
    kind: Literal["box", "bot"] = "box"
    name: str | None = None


class Order(Struct):
    seats: tuple[str, ...]


class HandOver(Struct):
    to: Literal["box", "bot"]


def seat_routes(table: Table) -> Blueprint:
    routes = Blueprint("seats", __name__, url_prefix="/api")

    @routes.post("/join")
    def join() -> Response:
        return view(table, holder=table.join(phone(), body(Name).name))

    @routes.post("/leave")
    def leave() -> Response:
        body(Nothing)
        return view(table, table.remove_seat(phone()))

    @routes.post("/seats")
    def add() -> Response:
        asked = body(NewSeat)
        table.add_seat(phone(), asked.kind, asked.name)
        return view(table)

    @routes.post("/seats/order")
    def order() -> Response:
        return view(table, table.order_seats(phone(), body(Order).seats))

    @routes.post("/seats/<seat>/name")
    def rename(seat: str) -> Response:
        return view(table, table.rename(phone(), seat, body(Name).name))

    @routes.post("/seats/<seat>/remove")
    def remove(seat: str) -> Response:
        body(Nothing)
        return view(table, table.remove_seat(phone(), seat))

    @routes.post("/seats/<seat>/reclaim")
    def reclaim(seat: str) -> Response:
        body(Nothing)
        return view(table, Reply.WAITING, holder=table.reclaim(phone(), seat))

    @routes.post("/seats/<seat>/hand-over")
    def hand_over(seat: str) -> Response:
        return view(table, table.hand_over(phone(), seat, body(HandOver).to))

    return routes
