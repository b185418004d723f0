"""What changed between two views, as a patch that `static/patch.js` applies.

docs/interface.md gives the format. Values are compared as JSON text, so no field is known by name, `1` is not
`true`, and the order of keys holds.
"""

from collections.abc import Callable, Mapping

import msgspec
from msgspec import Raw

Members = Mapping[str, Raw]

_TOO_SHORT_TO_PATCH = 32  # bytes
_GONE = Raw(b"[]")
_encode = msgspec.json.Encoder().encode
_items = msgspec.json.Decoder(list[Raw]).decode
members = msgspec.json.Decoder(dict[str, Raw]).decode


class Patcher:
    """Makes each viewer's patch for one state of the table, from that viewer's own two views.

    A field that is as everyone sees it is worked out once for all. No private field is remembered.
    """

    def __init__(self, public: bytes) -> None:
        self._public = members(public)
        self._shared: dict[tuple[str, bytes], Raw] = {}

    def patch(self, before: Members, after: Members) -> bytes:
        return _object_patch(before, after, self._field_patch) or _encode([after])

    def _field_patch(self, name: str, before: Raw, after: Raw) -> Raw:
        if after != self._public.get(name) or len(after) < _TOO_SHORT_TO_PATCH:
            return _patch(before, after)
        key = name, bytes(before)
        if key not in self._shared:
            self._shared[key] = _patch(before, after)
        return self._shared[key]


def _patch(before: Raw, after: Raw) -> Raw:
    old, new = bytes(before), bytes(after)
    inner = None
    if len(new) >= _TOO_SHORT_TO_PATCH:
        if old[:1] == new[:1] == b"{":
            inner = _object_patch(members(old), members(new), lambda _, was, now: _patch(was, now))
        elif old[:1] == new[:1] == b"[":
            inner = _list_patch(_items(old), _items(new))
    return Raw(inner if inner and len(inner) < len(new) else b"[%b]" % new)


def _object_patch(before: Members, after: Members, patch: Callable[[str, Raw, Raw], Raw]) -> bytes | None:
    """None if a patch could not put the keys in their order."""
    changes: dict[str, object] = {}
    if list(before) != list(after):
        kept = [key for key in before if key in after]
        if kept != list(after)[: len(kept)]:
            return None
        changes = {key: _GONE for key in before if key not in after}
    for key, value in after.items():
        if key not in before:
            changes[key] = [value]
        elif value != before[key]:
            changes[key] = patch(key, before[key], value)
    return _encode(changes)


def _list_patch(before: list[Raw], after: list[Raw]) -> bytes:
    # A log loses lines at its start as it gains them at its end.
    start = before.index(after[0]) if after[0] in before else 0
    kept = before[start : start + len(after)]
    changes = {
        index: _patch(kept[index], item) if index < len(kept) else [item]
        for index, item in enumerate(after)
        if index >= len(kept) or item != kept[index]
    }
    return _encode(changes if len(kept) == len(before) else [start, start + len(kept), changes])
