"""Routes for nights, campaigns and the people in them."""

from flask import Blueprint, Response, request
from msgspec import Struct

from tablebox_game.table import Phone, Table
from tablebox_game.table.archive import NEWEST
from tablebox_web.json_io import EmptyBody, as_json, body, phone, view
from tablebox_web.languages import reader

_CAMPAIGN = f"/campaigns/<int(max={NEWEST}):campaign>"


class NamedBody(Struct):
    name: str


class RenamePersonBody(NamedBody):
    to: str


class MergeBody(NamedBody):
    into: str


def offer_time(table: Table, caller: Phone) -> None:
    if told := request.headers.get("Tablebox-Time"):
        table.offer_time(caller, told)


def league_routes(table: Table) -> Blueprint:
    routes = Blueprint("league", __name__, url_prefix="/api")

    @routes.before_app_request
    def note_the_time() -> None:
        if request.method == "POST":
            offer_time(table, phone())

    @routes.post("/new-night")
    def new_night() -> Response:
        body(EmptyBody)
        return view(table, table.new_night(phone()))

    @routes.get(f"{_CAMPAIGN}/scores")
    def scores(campaign: int) -> Response:
        return as_json(table.league.scores(campaign, reader()))

    @routes.get(f"{_CAMPAIGN}/standings.csv")
    def standings_csv(campaign: int) -> Response:
        return _download(table.league.standings_csv(campaign, reader()), f"campaign-{campaign}-standings.csv")

    @routes.get(f"{_CAMPAIGN}/games.csv")
    def games_csv(campaign: int) -> Response:
        return _download(table.league.games_csv(campaign, reader()), f"campaign-{campaign}-games.csv")

    @routes.post(f"{_CAMPAIGN}/name")
    def name_campaign(campaign: int) -> Response:
        return view(table, table.league.name_campaign(phone(), campaign, body(NamedBody).name))

    @routes.post(f"{_CAMPAIGN}/resume")
    def resume(campaign: int) -> Response:
        body(EmptyBody)
        return view(table, table.league.resume(phone(), campaign))

    return routes


def people_routes(table: Table) -> Blueprint:
    routes = Blueprint("people", __name__, url_prefix="/api")

    @routes.get("/returning")
    def returning() -> Response:
        return as_json(table.league.returning())

    @routes.get("/people")
    def people() -> Response:
        return as_json(table.league.everyone())

    @routes.post("/people/rename")
    def rename() -> Response:
        asked = body(RenamePersonBody)
        return view(table, table.league.rename(phone(), asked.name, asked.to))

    @routes.post("/people/merge")
    def merge() -> Response:
        asked = body(MergeBody)
        return view(table, table.league.merge(phone(), asked.name, asked.into))

    @routes.post("/people/forget")
    def forget() -> Response:
        return view(table, table.league.forget(phone(), body(NamedBody).name))

    return routes


def _download(sheet: bytes, name: str) -> Response:
    return Response(
        sheet, mimetype="text/csv", headers={"Content-Disposition": f"attachment; filename={name}"}
    )
