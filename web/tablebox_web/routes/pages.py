"""The pages, and how a guest gets to them."""

import io
from pathlib import Path

from flask import Blueprint, Response, abort, current_app, render_template

from tablebox_game.games import GAMES
from tablebox_web.json_io import as_json
from tablebox_web.site import Site

_OPTIONAL_FILES = ("phone.js", "tv.js", "poster.svg")


def page_routes(site: Site) -> Blueprint:
    routes = Blueprint("pages", __name__)

    @routes.get("/")
    def phone_page() -> str:
        return render_template("phone.html", game_files=_game_files())

    @routes.get("/tv")
    def tv_page() -> str:
        return render_template("tv.html", game_files=_game_files())

    @routes.get("/api/site")
    def how_to_join() -> Response:
        wifi = {"name": site.wifi_name, "password": site.wifi_password} if site.wifi_code else None
        return as_json({"url": site.page_url(), "wifi": wifi})

    @routes.get("/api/site/<any(page, wifi):which>.svg")
    def code(which: str) -> Response:
        import segno

        picture = io.BytesIO()
        text = site.page_url() if which == "page" else site.wifi_code or abort(404)
        segno.make(text, micro=False).save(picture, kind="svg", light="white", omitsize=True)
        return Response(picture.getvalue(), mimetype="image/svg+xml")

    return routes


def _game_files() -> list[str]:
    """Which optional files each game has, so that a page never takes a missing one for a lost link."""
    names = (f"{game}/{file}" for game in GAMES for file in _OPTIONAL_FILES)
    return [name for name in names if Path(current_app.static_folder or "", name).is_file()]
