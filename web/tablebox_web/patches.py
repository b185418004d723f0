"""What changed between two views, as a patch that `static/patch.js` applies.

docs/interface.md gives the format. Values are compared as JSON text, so no field is known by name, `1` is not
`true`, and the order of keys holds.
"""

from functools import lru_cache
from itertools import zip_longest

import msgspec
from msgspec import Raw

_TOO_SHORT_TO_PATCH = 32  # bytes
_GONE = Raw(b"[]")
_encode = msgspec.json.Encoder().encode
# What is new in one patch is old in the next, and most of a view is the same in every language.
_recent = lru_cache(maxsize=64)
_raw_items = msgspec.json.Decoder(list[Raw]).decode
_members = _recent(msgspec.json.Decoder(dict[str, Raw]).decode)


def changed_fields(before: bytes, after: bytes) -> bytes | None:
    """The patch between two JSON objects, without its braces. None unless both have the same keys."""
    if before == after:
        return b""
    old, new = _members(before), _members(after)
    return _encode(_changed_members(old, new))[1:-1] if list(old) == list(new) else None


@_recent
def _items(text: bytes) -> list[bytes]:
    return list(map(bytes, _raw_items(text)))


def _whole(value: bytes) -> Raw:
    return Raw(b"[%b]" % value)


@_recent
def _patch(old: bytes, new: bytes) -> Raw:
    inner = None
    if len(new) >= _TOO_SHORT_TO_PATCH:
        if old[:1] == new[:1] == b"{":
            inner = _object_patch(_members(old), _members(new))
        elif old[:1] == new[:1] == b"[":
            inner = _list_patch(_items(old), _items(new))
    return Raw(inner) if inner and len(inner) < len(new) else _whole(new)


def _changed_members(before: dict[str, Raw], after: dict[str, Raw]) -> dict[str, Raw]:
    """Of the members that `after` starts with, which are all of `before`'s, in the same order."""
    return {
        key: _patch(bytes(old), bytes(new))
        for key, old, new in zip(before, before.values(), after.values(), strict=False)
        if old != new
    }


def _object_patch(before: dict[str, Raw], after: dict[str, Raw]) -> bytes | None:
    """None if a patch could not put the keys in their order."""
    if list(before) == list(after):
        return _encode(_changed_members(before, after))
    kept = {key: value for key, value in before.items() if key in after}
    if list(kept) != list(after)[: len(kept)]:
        return None
    gone = {key: _GONE for key in before if key not in after}
    added = {key: [value] for key, value in after.items() if key not in before}
    return _encode({**gone, **_changed_members(kept, after), **added})


def _list_patch(before: list[bytes], after: list[bytes]) -> bytes:
    # A log loses lines at its start as it gains them at its end.
    start = before.index(after[0]) if after[0] in before else 0
    kept = before[start : start + len(after)]
    moved = set(before).intersection(after)  # such an item has only its place in common with the other
    changes = {
        index: _patch(old, new) if old and old not in moved and new not in moved else _whole(new)
        for index, (old, new) in enumerate(zip_longest(kept, after))
        if old != new
    }
    return _encode(changes if len(kept) == len(before) else [start, start + len(kept), changes])
