"""Finds every problem of a pack at once: in its file, in its fields, and by its game's own rules."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablebox_game.cards import FORMAT, Entry, Pack
from tablebox_game.contract import AnyGame
from tablebox_game.errors import Illegal
from tablebox_game.games import GAMES, games_with_cards
from tablebox_game.packs.drafts import Draft, Headings
from tablebox_game.packs.fields import BadValue, Head, fields_of, keyword, kinds_of, read_value
from tablebox_game.packs.records import HEAD, Cell, Problem, Record, Sheet, quoted
from tablebox_game.phrases import nearest, tidy

MAX_FLAWS = 2000  # a suggestion takes far longer to find than a sound phrase does to read


class Checked(Struct, frozen=True):
    pack: Pack | None  # only when there are no problems
    problems: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()  # the unknown fields or columns that were kept as notes
    lines: tuple[int, ...] = ()  # where each of the pack's entries starts
    remarks: tuple[str, ...] = ()  # sentences on how the file was read. They quote no covered card
    uncovered: frozenset[int] = frozenset()  # where the records start that anyone may be shown


def check(sheet: Sheet) -> Checked:
    heads = [record for record in sheet.records if keyword(record.kind) == HEAD]
    records = [record for record in sheet.records if keyword(record.kind) != HEAD]
    head = heads[0] if heads else Record(HEAD, damaged=True)
    _refuse_newer_format(head)
    game = _game_of(head, records)
    kinds = kinds_of(game)
    headings = Headings([Head, *kinds.values()])
    about = Draft(head, Head, headings)
    assert about.value
    problems = [*about.problems, *_head_problems(heads, about, game)]

    drafts: list[Draft[Entry]] = []
    for record in records:
        kind = keyword(record.kind)
        if kind not in kinds:
            kind = nearest(kind, [HEAD, *kinds])
            problems.append(_unknown_kind(record, kind, game))
        if kind in kinds:
            drafts.append(Draft(record, kinds[kind], headings))

    # Kind by kind, as any TOML reader would give them.
    order = list(dict.fromkeys(type(draft.value) for draft in drafts))
    grouped = sorted(drafts, key=lambda draft: order.index(type(draft.value)))
    entries = [draft.value for draft in grouped if draft.value]
    pack = Pack(
        game=game.name,
        name=about.value.name,
        about=about.value.about,
        note=about.value.note,
        entries=tuple(entries),
    )
    whole = len(entries) == len(records) and not any(record.damaged for record in records)
    problems += _on_their_cards(sheet.problems, drafts)
    for draft in drafts:
        # A misspelt column is one problem, at the header, and no card's.
        problems += [_on_card(p, draft) if p.line >= draft.record.line else p for p in draft.problems]
    problems += _flaws(game, pack, drafts, whole)
    found = sorted(dict.fromkeys(_covering(problems, pack)), key=lambda p: (not p.line, p.line))
    uncovered = {head.line, *(draft.record.line for draft in drafts if not _may_be_covered(draft))}
    lines = tuple(draft.record.line for draft in grouped)
    return Checked(
        None if found else pack,
        tuple(found),
        headings.notes,
        lines,
        tuple(sheet.remarks),
        frozenset(uncovered),
    )


def _given(record: Record, field: str) -> Cell | None:
    return next((cell for cell in record.cells if keyword(cell.key) == field), None)


def _refuse_newer_format(head: Record) -> None:
    try:
        version = read_value(fields_of(Head)["format"], cell.value) if (cell := _given(head, "format")) else 0
    except BadValue:
        return  # reported with the other fields
    if isinstance(version, int) and version > FORMAT:
        message = (
            f"This pack is in format {version}, and this Tablebox reads up to {FORMAT}. Update Tablebox."
        )
        raise Illegal("newer_format", message)


def _game_of(head: Record, records: list[Record]) -> type[AnyGame]:
    """The game that the pack names. Failing that the likeliest, so that its cards are still checked."""
    named = keyword(str(cell.value)) if (cell := _given(head, "game")) else ""
    kinds = [keyword(record.kind) for record in records]

    def likelihood(game: type[AnyGame]) -> tuple[bool, int, bool]:
        fitting = sum(map(kinds_of(game).__contains__, kinds))
        return _is_called(game, named), fitting, game.name == nearest(named, GAMES)

    return max(games_with_cards().values(), key=likelihood)


def _is_called(game: type[AnyGame], name: str) -> bool:
    return keyword(name) in (game.name, keyword(game.title))


def _head_problems(heads: list[Record], about: Draft[Head], game: type[AnyGame]) -> Iterator[Problem]:
    if not heads:
        yield Problem(message='No row has the kind "pack". Add one that gives the pack\'s name and its game.')
    for record in heads[1:]:
        yield Problem(message='Only one row can have the kind "pack".', line=record.line)
    if about.value and "game" not in about.faulty and not _is_called(game, about.value.game):
        message = f"{quoted(about.value.game)} is not one of: {', '.join(games_with_cards())}."
        yield Problem(message=message, line=about.lines["game"], field="game", suggestion=game.name)


def _unknown_kind(record: Record, near: str, game: type[AnyGame]) -> Problem:
    what = f"{quoted(record.kind)} is not a kind of card" if record.kind else "This has no kind"
    name = _given(record, "name")
    return Problem(
        message=f"{what}. {game.title} has: {', '.join(kinds_of(game))}.",
        line=record.line,
        card=quoted(name.value)[1:-1] if name else "",
        field="kind",
        suggestion=near,
    )


def _may_be_covered(draft: Draft[Any]) -> bool:
    entry = draft.value
    # What could not be read may be the very field that covers it.
    return not entry or entry.covered or (draft.record.damaged and type(entry).covered is not Entry.covered)


def _on_card(problem: Problem, draft: Draft[Any]) -> Problem:
    return replace(problem, card=draft.name, covered=_may_be_covered(draft))


def _on_their_cards(problems: list[Problem], drafts: list[Draft[Entry]]) -> Iterator[Problem]:
    """The reader knows where a line is faulty, but not on whose card."""
    starts = [draft.record.line for draft in drafts]
    for problem in problems:
        above = bisect_right(starts, problem.line)
        yield _on_card(problem, drafts[above - 1]) if above and drafts[above - 1].record.damaged else problem


def _flaws(game: type[AnyGame], pack: Pack, drafts: list[Draft[Entry]], whole: bool) -> Iterator[Problem]:
    """The game's own findings, less those that only echo a problem that is already reported."""
    by_entry = {id(draft.value): draft for draft in drafts}
    for count, flaw in enumerate(game.flaws(pack)):
        if count == MAX_FLAWS:
            yield Problem(
                message=f"Checking stopped after {MAX_FLAWS:,} problems. Mend these, and check again."
            )
            return
        problem = Problem(message=flaw.message, field=flaw.field, suggestion=flaw.suggestion)
        if flaw.entry is None:
            if whole:
                yield problem
            continue
        draft = by_entry.get(id(flaw.entry)) or next(d for d in drafts if d.value == flaw.entry)
        if flaw.field not in draft.faulty and (flaw.field in draft.lines or not draft.record.damaged):
            yield _on_card(replace(problem, line=draft.lines.get(flaw.field, draft.record.line)), draft)


def _covering(problems: list[Problem], pack: Pack) -> Iterator[Problem]:
    """Also marks the problems of other cards, and of the whole pack, that name a covered card."""
    secrets = {tidy(entry.name) for entry in pack.entries if entry.covered}
    for problem in problems:
        said = tidy(f"{problem.card} {problem.message} {problem.suggestion}")
        yield replace(problem, covered=True) if any(name in said for name in secrets) else problem
