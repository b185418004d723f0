"""One change to a pack, or a new name for it. Each goes through the same checks as a file does."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from tablebox_game.cards import Entry, Pack
from tablebox_game.errors import Illegal
from tablebox_game.games import game_named
from tablebox_game.packs.checking import Checked, check
from tablebox_game.packs.drafts import Draft, Headings
from tablebox_game.packs.fields import Head, Value, head_of, keyword, kind_of, kinds_of, values_of
from tablebox_game.packs.records import HEAD, Cell, Problem, Record, Sheet, not_one_of, quoted
from tablebox_game.packs.renaming import following
from tablebox_game.packs.stored import builtin
from tablebox_game.packs.translations import key_for, language_code, named_by
from tablebox_game.phrases import tidy
from tablebox_game.texts import joined, tr, translatable

# There is no file, so a problem's line tells only which part it is in.
HEAD_LINE, OTHERS_LINE, CARD_LINE = 1, 2, 3
COPIED = translatable("Begun as a copy of the built-in stand-ins.")


def renamed(pack: Pack, name: str) -> Pack:
    return described(pack, name, None)


def described(
    pack: Pack, name: str, about: str | None, translations: Mapping[str, Value] | None = None
) -> Pack:
    """With this name and description. With none, it keeps its own, unless that is a built-in pack's.

    `translations` of the description are set as a card's are.
    """
    headings = Headings([Head])
    for key in translations or ():
        if not headings.translation(key):
            raise Illegal("bad_about", tr('{key} names no translation, as "about.de" does.', key=quoted(key)))
    head = Draft(_head(pack, name, about, translations), Head, headings)
    for problem in head.problems:
        if problem.field != "name":
            raise Illegal("bad_about", joined(" ", (tr("That cannot describe a pack."), problem.message)))
        raise Illegal("bad_pack_name", bad_name(name, problem))
    assert head.value
    return replace(pack, name=head.value.name, about=head.value.about, translations=head.value.translations)


def bad_name(name: str, problem: Problem) -> str:
    return joined(" ", (tr("{name} cannot name a pack.", name=quoted(name)), problem.message))


def with_card(pack: Pack, name: str, index: int | None, kind: str, values: Mapping[str, Value]) -> Checked:
    """The pack under `name`, with the entry at `index` replaced, or with one more if that is None."""
    if index is not None and not 0 <= index < len(pack.entries):
        raise no_such_card(pack, index)
    entries = list(pack.entries)
    if index is not None:
        values = keeping_translations(entries[index], values)
    if index is not None and (card := read_card(pack.game, kind, values)[0]):
        entries = following(pack.game, entries, entries[index], card)
    sheet = sheet_of(pack, name, (record_of(entry, OTHERS_LINE) for entry in entries))
    record = _record(kind, values, CARD_LINE)
    if index is None:
        sheet.add(record)
    else:
        sheet.records[index + 1] = record
    return check(sheet)


def keeping_translations(old: Entry | Pack, values: Mapping[str, Value]) -> dict[str, Value]:
    """`values`, and each translation that they do not name, unless its original has gone.

    So a program, or a phone, that knows nothing of a translation does not lose it.
    """
    named = {(keyword(one.field), language_code(one.language)) for key in values if (one := named_by(key))}
    filled = {keyword(key) for key, value in values.items() if value is not None and str(value).strip()}
    kept = (one for one in old.translations if one.field in filled and (one.field, one.language) not in named)
    return {**values, **{key_for(one.field, one.language): one.text for one in kept}}


def read_card(game: str, kind: str, values: Mapping[str, Value]) -> tuple[Entry | None, list[Problem]]:
    """A card by itself, and what is wrong with its fields. A faulty field has a stand-in value."""
    kinds = kinds_of(game_named(game))
    if keyword(kind) not in kinds:
        message = not_one_of(kind, kinds)
        return None, [Problem(message=message, line=CARD_LINE, field="kind")]
    read = Draft(_record(kind, values, CARD_LINE), kinds[keyword(kind)], Headings([Head, *kinds.values()]))
    return read.value, read.problems


def no_such_card(pack: Pack, index: int) -> Illegal:
    return Illegal(
        "no_such_card", tr("{name} has no card number {index}.", name=quoted(pack.name), index=index)
    )


def sheet_of(pack: Pack, name: str, cards: Iterable[Record]) -> Sheet:
    return Sheet([_head(pack, name, None), *cards])


def record_of(entry: Entry, line: int) -> Record:
    return _record(kind_of(entry), values_of(entry), line)


def _head(
    pack: Pack, name: str, about: str | None, translations: Mapping[str, Value] | None = None
) -> Record:
    if about is None:
        about = pack.about
        if tidy(name) != pack.game == tidy(pack.name) and about == builtin(pack.game).about:
            about = COPIED
    values = head_of(replace(pack, translations=())) | {"name": name, "about": about, **(translations or {})}
    return _record(HEAD, keeping_translations(pack, values), HEAD_LINE)


def _record(kind: str, values: Mapping[str, Value], line: int) -> Record:
    return Record(kind, line, [Cell(key, value, line) for key, value in values.items()])
