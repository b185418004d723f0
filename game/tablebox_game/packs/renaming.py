"""Follows a card's new name into the phrases that use it. Only Space Fleet's phrases name cards."""

import re
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from tablebox_game.cards import Entry
from tablebox_game.fleet.cards import Card
from tablebox_game.fleet.effects import EFFECTS, key_of
from tablebox_game.phrases import PhraseError

_PHRASE_FIELD = re.compile(r"effect\d*|success|failure")
_PROBE = "xyzzy0"  # no word of any phrase, so it fits only a blank that takes a card's name


def with_new_name(entry: Entry, old: Entry, new: Entry) -> Entry:
    """`entry`, with the phrases that named `old` naming `new`. All else stays as it was typed."""
    if not (isinstance(entry, Card) and isinstance(old, Card) and key_of(new.name)):
        return entry
    fields = filter(_PHRASE_FIELD.fullmatch, entry.__struct_fields__)
    key = key_of(old.name)
    return replace(
        entry,
        **{
            field: re.sub("[^;\n]+", lambda phrase: _rewritten(phrase[0], key, new.name), text)
            for field in fields
            if (text := getattr(entry, field))
        },
    )


def _rewritten(phrase: str, key: str, name: str) -> str:
    if not key or key not in key_of(phrase) or not (meaning := _parsed(phrase)):
        return phrase
    for start, end in _spans(phrase):
        if key_of(phrase[start:end]) != key:
            continue
        probed = _parsed(phrase[:start] + _PROBE + phrase[end:])
        if _filled(probed, key) != meaning:
            continue
        # A name such as "A Skill" would turn "gain ..." into another phrase, so its key is the last resort.
        for spelling in (" ".join(re.sub("[:;]", " ", name).split()).rstrip("."), key_of(name)):
            if _parsed(new := phrase[:start] + spelling + phrase[end:]) == _filled(probed, key_of(name)):
                return new
    return phrase


def _spans(phrase: str) -> Iterator[tuple[int, int]]:
    """Every run of whole words."""
    words = [word.span() for word in re.finditer(r"[^\s:.]+", phrase)]
    return ((start, end) for first, (start, _) in enumerate(words) for _, end in words[first:])


def _parsed(phrase: str) -> bytes:
    try:
        return msgspec.json.encode(EFFECTS.parse(phrase))
    except PhraseError:
        return b""


def _filled(probed: bytes, key: str) -> bytes:
    """The effect with this card in the probe's blank."""
    return probed.replace(msgspec.json.encode(_PROBE), msgspec.json.encode(key))
