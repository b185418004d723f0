"""Packs that are known to be sound: the built-in ones, and the copies in a save."""

import tomllib
from functools import cache, reduce
from importlib.resources import files
from operator import or_
from typing import Any

import msgspec

from tablebox_game.cards import Pack
from tablebox_game.games import game_named


@cache
def builtin(game: str) -> Pack:
    head = tomllib.loads(files(f"tablebox_game.{game}").joinpath("pack.toml").read_text("utf-8"))
    kinds = [key for key, value in head.items() if isinstance(value, list)]
    entries = [{"kind": kind, **fields} for kind in kinds for fields in head.pop(kind)]
    return _typed({**head, "entries": entries})


def encode(pack: Pack) -> bytes:
    return msgspec.json.encode(pack)


def decode(data: bytes) -> Pack:
    return _typed(msgspec.json.decode(data))


def _typed(plain: dict[str, Any]) -> Pack:
    any_entry = reduce(or_, game_named(plain["game"]).entry_types)
    entries = msgspec.convert(plain.pop("entries"), tuple[any_entry, ...])  # type: ignore[valid-type]
    return msgspec.structs.replace(msgspec.convert(plain, Pack), entries=entries)
