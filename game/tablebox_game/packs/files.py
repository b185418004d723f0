"""Packs from bytes, and back to bytes. The same pack always makes the same file."""

from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Literal

from bs4.dammit import UnicodeDammit

from tablebox_game.cards import Pack
from tablebox_game.errors import Illegal
from tablebox_game.games import game_named
from tablebox_game.packs import csv_files, toml_files
from tablebox_game.packs.checking import Checked, check
from tablebox_game.packs.fields import Head, Value, fields_of, head_of, kind_of, values_of
from tablebox_game.packs.records import MAX_BYTES, quoted
from tablebox_game.packs.stored import folder_of

Format = Literal["toml", "csv"]
PLACES: Mapping[Format, str] = {"toml": "line", "csv": "row"}

SUFFIXES: Mapping[str, Format] = {".toml": "toml", ".csv": "csv"}


def format_of(file_name: str) -> Format:
    path = PurePath(file_name)
    if path.suffix.lower() not in SUFFIXES:
        cure = "A pack's file ends in .toml or .csv. From a spreadsheet, save it as CSV."
        raise Illegal("unknown_format", f"{quoted(path.name)} is not a pack. {cure}")
    return SUFFIXES[path.suffix.lower()]


def read(data: bytes, form: Format) -> Checked:
    """Raises a `Refusal` for a file that cannot be looked into at all."""
    if len(data) > MAX_BYTES:
        raise Illegal("too_large", "A pack is at most 1 MB, and this file is larger.")
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if not text.strip():
        raise Illegal("empty_file", "The file is empty.")
    if decoded.contains_replacement_characters or "\0" in text[:20]:
        cause = "This is not text in UTF-8, UTF-16 or Windows-1252."
        raise Illegal("not_text", f"{cause} From a spreadsheet, save it as CSV UTF-8.")
    return check(toml_files.read(text) if form == "toml" else csv_files.read(text))


def read_file(path: Path) -> Checked:
    form = format_of(path.name)
    with path.open("rb") as file:
        return read(file.read(MAX_BYTES + 1), form)


def write(pack: Pack, form: Format) -> bytes:
    head = head_of(pack)
    entries: list[tuple[str, Mapping[str, Value]]] = [(kind_of(e), values_of(e)) for e in pack.entries]
    if form == "toml":
        return toml_files.write(head, entries)
    # Every column that the game has, used or not, so that the sheet shows what a card can say.
    structs = (*game_named(pack.game).entry_types, Head)
    columns = dict.fromkeys(name for struct in structs for name in fields_of(struct) if name != "note")
    return csv_files.write(head, entries, [*columns, "note"])


def starter(game: str, name: str, form: Format) -> bytes:
    """A small pack to build on. As TOML it keeps its comments."""
    import tomlkit

    source = folder_of(game) / "starter.toml"
    document = tomlkit.parse(source.read_text("utf-8"))
    document["name"] = name
    data = tomlkit.dumps(document).encode()
    checked = read(data, "toml")
    if not checked.pack:
        raise Illegal("bad_name", f"{quoted(name)} cannot name a pack. {checked.problems[0].message}")
    return data if form == "toml" else write(checked.pack, form)
