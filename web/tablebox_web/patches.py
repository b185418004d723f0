"""What changed between two views, as a patch that `static/patch.js` applies.

docs/interface.md gives the format. Values are compared as JSON text, so no field is known by name, `1` is not
`true`, and the order of keys holds.
"""

import msgspec
from msgspec import Raw

_TOO_SHORT_TO_PATCH = 32  # bytes
_GONE = Raw(b"[]")
_encode = msgspec.json.Encoder().encode
_items = msgspec.json.Decoder(list[Raw]).decode
_members = msgspec.json.Decoder(dict[str, Raw]).decode


def changed_fields(before: bytes, after: bytes) -> bytes | None:
    """The patch between two JSON objects, without its braces. None unless both have the same keys."""
    if before == after:
        return b""
    old, new = _members(before), _members(after)
    return _encode(_changed_members(old, new))[1:-1] if list(old) == list(new) else None


def _patch(before: Raw, after: Raw) -> Raw:
    old, new = bytes(before), bytes(after)
    inner = None
    if len(new) >= _TOO_SHORT_TO_PATCH:
        if old[:1] == new[:1] == b"{":
            inner = _object_patch(_members(old), _members(new))
        elif old[:1] == new[:1] == b"[":
            inner = _list_patch(_items(old), _items(new))
    return Raw(inner if inner and len(inner) < len(new) else b"[%b]" % new)


def _changed_members(before: dict[str, Raw], after: dict[str, Raw]) -> dict[str, object]:
    return {
        key: _patch(before[key], value) if key in before else [value]
        for key, value in after.items()
        if value != before.get(key)
    }


def _object_patch(before: dict[str, Raw], after: dict[str, Raw]) -> bytes | None:
    """None if a patch could not put the keys in their order."""
    kept = [key for key in before if key in after]
    if kept != list(after)[: len(kept)]:
        return None
    return _encode({key: _GONE for key in before if key not in after} | _changed_members(before, after))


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
