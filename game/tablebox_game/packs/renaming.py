"""Follows a card's new name into the phrases that use it. Only Space Fleet's phrases name cards."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from tablebox_game.cards import Entry
from tablebox_game.fleet.cards import Card
from tablebox_game.fleet.effects import EFFECTS, key_of, parse_needs
from tablebox_game.packs.records import MAX_CARDS
from tablebox_game.phrases import PhraseError

_Parse = Callable[[str], object]

_PARSERS: Mapping[str, _Parse] = {
    **dict.fromkeys(("effect", "effect1", "effect2", "effect3", "success", "failure"), EFFECTS.parse),
    "needs": parse_needs,
}
_PROBE = "xyzzy0"  # no word of any phrase, so it fits only a blank that takes a card's name


def following(entries: list[Entry], old: Entry, new: Entry) -> list[Entry]:
    """The entries once `old` has become `new`: they use its new name, unless another card has the old one.

    All else stays as it was typed.
    """
    key = key_of(old.name)
    if old.name == new.name or not (isinstance(old, Card) and key and key_of(new.name)):
        return entries
    keys = list(map(_keys, entries))
    if sum(name == key for name, _ in keys) > 1:
        return entries
    return [
        _with_name(entry, key, new.name) if key in phrases else entry
        for entry, (_, phrases) in zip(entries, keys, strict=True)
    ]


@lru_cache(maxsize=2 * MAX_CARDS)  # each of a phone's gathered renamings looks at every card
def _keys(entry: Entry) -> tuple[str, str]:
    """A card's name and all its phrases, spelt as keys. The second tells only if it is worth parsing."""
    if not isinstance(entry, Card):
        return "", ""
    return key_of(entry.name), key_of(" ".join(getattr(entry, field, "") for field in _PARSERS))


def _with_name(entry: Entry, key: str, name: str) -> Entry:
    fields = {}
    for field, parse in _PARSERS.items():
        if (text := getattr(entry, field, "")) and key in key_of(text):
            parts = re.split("([;\n])", text)
            fields[field] = "".join(_rewritten(part, parse, key, name) for part in parts)
    return replace(entry, **fields) if fields else entry


def _rewritten(phrase: str, parse: _Parse, key: str, name: str) -> str:
    """Words are a card's name if the probe, put in their place, comes out where that card's key did."""

    def meaning(text: str) -> bytes:
        try:
            return msgspec.json.encode(parse(text))
        except PhraseError:
            return b""

    if not meaning(phrase):
        return phrase
    untouched = len(phrase)
    for start, end in _spans(phrase):
        if end > untouched or key_of(phrase[start:end]) != key:
            continue
        probed = meaning(phrase[:start] + _PROBE + phrase[end:])
        if _filled(probed, key) != meaning(phrase):
            continue
        # A name such as "A Skill" would turn "gain ..." into another phrase, so its key is the last resort.
        for spelling in (" ".join(re.sub("[:;]", " ", name).split()).rstrip("."), key_of(name)):
            if meaning(new := phrase[:start] + spelling + phrase[end:]) == _filled(probed, key_of(name)):
                phrase, untouched = new, start
                break
    return phrase


def _spans(phrase: str) -> list[tuple[int, int]]:
    """Every run of whole words, from the last, so that rewriting one moves none that is still to come."""
    words = [word.span() for word in re.finditer(r"[^\s:.]+", phrase)]
    return [(start, end) for first, (start, _) in enumerate(words) for _, end in words[first:]][::-1]


def _filled(probed: bytes, key: str) -> bytes:
    """The meaning with this card in the probe's blank."""
    return probed.replace(msgspec.json.encode(_PROBE), msgspec.json.encode(key))
