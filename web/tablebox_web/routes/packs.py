"""The /packs page and its routes. The readers are imported by the first request, to keep the start quick."""

import re
import threading
from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING

from flask import Blueprint, Response, abort, g, render_template, request, send_file
from msgspec import Struct

from tablebox_game.errors import Clash, Illegal
from tablebox_game.packs.records import MAX_BYTES
from tablebox_game.table import Table
from tablebox_web.json_io import as_json, asking, body, refusal

if TYPE_CHECKING:
    from tablebox_game.packs.checking import Checked

MAX_UPLOAD = 1536 * 1024  # the largest pack, as base64
CHECKS_AT_ONCE = 3  # a check can take seconds, and must leave workers free for the game


class UploadBody(Struct):
    file: str  # its name, for the format
    data: bytes
    name: str | None = None  # in place of the one in the file
    uncover: bool = False


class EditBody(Struct):
    pack: str
    kind: str
    values: dict[str, str | int | bool | None]
    index: int | None = None  # none adds a card
    name: str | None = None  # to save the changed pack under
    revision: int | None = None  # the one that `index` was read from
    uncover: bool = False


def pack_routes(table: Table) -> Blueprint:
    routes = Blueprint("packs", __name__)
    routes.register_blueprint(_browsing(table))
    routes.register_blueprint(_limited(_changing(table)))
    return routes


def _limited(routes: Blueprint) -> Blueprint:
    places = threading.Semaphore(CHECKS_AT_ONCE)

    @routes.before_request
    def take_a_place() -> Response | None:
        g.has_place = places.acquire(blocking=False)
        return None if g.has_place else refusal(429, "busy", "The box is checking other packs. Try again.")

    @routes.teardown_request
    def give_it_back(_: BaseException | None) -> None:
        if g.pop("has_place", False):
            places.release()

    return routes


def _browsing(table: Table) -> Blueprint:
    routes = Blueprint("browsing", __name__)

    @routes.get("/packs")
    def page() -> str:
        return render_template("packs.html")

    @routes.get("/api/packs")
    def listing() -> Response:
        from tablebox_game.packs.browsing import forms

        return as_json({"packs": table.shelf.listing(), "games": forms(), "max_bytes": MAX_BYTES})

    @routes.get("/api/packs/cards")
    def cards() -> Response:
        from tablebox_game.packs.browsing import contents

        return as_json(contents(table.shelf.get(request.args.get("pack", "")), _uncover()))

    @routes.get("/api/packs/download.<any(toml, csv, tsv, xlsx, ods):form>")
    def download(form: str) -> Response:
        from tablebox_game.packs import files

        pack = table.shelf.get(request.args.get("pack", ""))
        if not _uncover() and any(entry.covered for entry in pack.entries):
            raise Clash("covered", "The file shows this pack's covered cards. Ask for it with uncover=true.")
        name = re.sub(r"\W+", "-", pack.name).strip("-") or "pack"
        file = f"{name}.{form}"
        mimetype = files.MEDIA_TYPES[files.format_of(file)]
        data = BytesIO(files.write(pack, files.format_of(file)))
        return send_file(data, mimetype, as_attachment=True, download_name=file)

    return routes


def _changing(table: Table) -> Blueprint:
    routes = Blueprint("changing", __name__)

    @routes.post("/api/packs/check")
    def check() -> Response:
        from tablebox_game.packs import browsing, files

        upload, checked = _uploaded()
        return as_json(
            {
                "pack": checked.pack and browsing.contents(checked.pack, upload.uncover),
                "problems": browsing.file_problems(checked.problems, upload.uncover),
                "place": files.PLACES[files.format_of(upload.file)],
                "notes": checked.notes + checked.remarks,
                "remarks": checked.remarks,
            }
        )

    @routes.post("/api/packs/add")
    def add() -> Response:
        from tablebox_game.packs.editing import renamed

        upload, checked = _uploaded()
        if not checked.pack:
            raise Illegal("faulty_pack", "The pack has problems. Check it to see them.")
        pack = checked.pack if upload.name is None else renamed(checked.pack, upload.name)
        return asking(table, partial(table.ask_to_add_pack, pack=pack))

    @routes.post("/api/packs/card/check")
    def check_card() -> Response:
        from tablebox_game.packs.browsing import edited_face, form_problems

        edit, checked = _edited(table)
        return as_json(
            {"face": edited_face(checked), "problems": form_problems(checked.problems, edit.uncover)}
        )

    @routes.post("/api/packs/card")
    def save_card() -> Response:
        _, checked = _edited(table)
        if not checked.pack:
            raise Illegal("faulty_card", "The card has problems. Check it to see them.")
        return asking(table, partial(table.ask_to_add_pack, pack=checked.pack))

    return routes


def _uncover() -> bool:
    return request.args.get("uncover") == "true"


def _uploaded() -> tuple[UploadBody, "Checked"]:
    from tablebox_game.packs import files

    request.max_content_length = MAX_UPLOAD
    upload = body(UploadBody)
    if len(upload.data) > MAX_BYTES:
        request.max_content_length = MAX_BYTES  # the limit that the refusal names
        abort(413)
    return upload, files.read(upload.data, files.format_of(upload.file))


def _edited(table: Table) -> tuple[EditBody, "Checked"]:
    from tablebox_game.packs.editing import with_card

    edit = body(EditBody)
    pack = table.shelf.get(edit.pack)
    if edit.revision and table.shelf.get(f"{pack.name}@{edit.revision}") != pack:
        raise Clash("pack_changed", "Somebody has changed this pack since you opened it. Open it again.")
    name = pack.name if edit.name is None else edit.name
    return edit, with_card(pack, name, edit.index, edit.kind, edit.values)
