"""Small changes to a sound pack. Each goes through the same checks as a file does."""

from collections.abc import Mapping

from tablebox_game.cards import Pack
from tablebox_game.errors import Illegal
from tablebox_game.packs.checking import Checked, check
from tablebox_game.packs.fields import Value, head_of, kind_of, values_of
from tablebox_game.packs.records import HEAD, Cell, Record, Sheet, quoted

# There is no file, so a problem's line tells only which part it is in.
HEAD_LINE, OTHERS_LINE, CARD_LINE = 1, 2, 3


def renamed(pack: Pack, name: str) -> Pack:
    checked = check(_sheet(pack, name))
    if not checked.pack:
        raise Illegal("bad_pack_name", f"{quoted(name)} cannot name a pack. {checked.problems[0].message}")
    return checked.pack


def with_card(pack: Pack, name: str, index: int | None, kind: str, values: Mapping[str, Value]) -> Checked:
    """The pack under `name`, with the entry at `index` replaced, or with one more if that is None."""
    sheet = _sheet(pack, name)
    record = _record(kind, values, CARD_LINE)
    if index is None:
        sheet.add(record)
    elif 0 <= index < len(pack.entries):
        sheet.records[index + 1] = record
    else:
        raise Illegal("no_such_card", f"{quoted(pack.name)} has no card number {index}.")
    return check(sheet)


def _sheet(pack: Pack, name: str) -> Sheet:
    head = _record(HEAD, head_of(pack) | {"name": name}, HEAD_LINE)
    return Sheet([head, *(_record(kind_of(entry), values_of(entry), OTHERS_LINE) for entry in pack.entries)])


def _record(kind: str, values: Mapping[str, Value], line: int) -> Record:
    return Record(kind, line, [Cell(key, value, line) for key, value in values.items()])
