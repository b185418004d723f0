"""Sentences on how a file was read, where its author may have meant something else. None is a problem."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from tablebox_game.packs.drafts import Draft
from tablebox_game.packs.records import FORMULA_ERROR, Problem, Record, Sheet, quoted

TYPED_BREAK = "\\n"


def encoding(name: str, cure: str, records: Iterable[Record]) -> str:
    """Quotes the word of `records` that is likeliest to show a wrong alphabet."""
    values = (str(cell.value) for record in records for cell in record.cells)
    words = (word for value in values if not value.isascii() for word in re.findall("[^ \n]+", value))
    word = max(words, key=lambda word: sum(not letter.isascii() for letter in word), default="")
    example = f", which gives {quoted(word)}" if word else ""
    return (
        f"This file is not Unicode, so it was read as {name.title()} (Western European){example}. "
        f"If any letters look wrong, {cure}."
    )


def counted(name: str) -> str:
    return f"{quoted(name)} was read as copies."


def not_counted(sheet: Sheet, name: str, line: int) -> str:
    where = f" in {_places(sheet, [line])}" if line else ""
    return (
        f"{quoted(name)} was kept as a note, because as copies it gives a problem{where}. "
        'To count with it, rename it "copies".'
    )


def repeats(sheet: Sheet, lines: list[int]) -> str:
    return f"A row that repeats an earlier one was counted as a copy: see {_places(sheet, lines)}."


def old_zeros(sheet: Sheet, lines: list[int]) -> str:
    cure = "give the pack's row a format of 2" if sheet.by_rows else "put format = 2 at the top"
    return (
        f"This file is in format 1, where a card with 0 copies is still dealt: see {_places(sheet, lines)}. "
        f"To keep such cards out of play, {cure}."
    )


def odd_text(sheet: Sheet, drafts: list[Draft[Any]], problems: list[Problem]) -> Iterator[str]:
    reported = {(problem.line, problem.field) for problem in problems}
    texts = [
        (line, text)
        for draft in drafts
        for field, line in draft.lines.items()
        if isinstance(text := getattr(draft.value, field, None), str) and (line, field) not in reported
    ]
    if breaks := sorted({line for line, text in texts if TYPED_BREAK in text}):
        keys = "press Alt+Enter in Excel, or Ctrl+Enter in LibreOffice"
        cure = keys if sheet.by_rows else "write it with one backslash, between double quotes"
        yield f"A typed \\n is shown as it stands: see {_places(sheet, breaks)}. For a line break, {cure}."
    if errors := sorted({line for line, text in texts if FORMULA_ERROR.fullmatch(text)}):
        yield f"A spreadsheet's error, such as #NAME?, stands in place of text: see {_places(sheet, errors)}."


def _places(sheet: Sheet, lines: list[int]) -> str:
    """Such as "rows 4, 5, 6 and 9 more"."""
    named = [str(line) for line in lines[:3]] + [f"{len(lines) - 3:,} more"] * (len(lines) > 3)
    listed = " and ".join(filter(None, (", ".join(named[:-1]), named[-1])))
    return f"{'row' if sheet.by_rows else 'line'}{'s' * (len(lines) > 1)} {listed}"
