"""Packs as one spreadsheet: a header, then a row for the pack and a row for each entry."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from tablebox_game.errors import Illegal
from tablebox_game.packs.fields import Value, keyword
from tablebox_game.packs.records import HEAD, MAX_BYTES, MAX_HEADINGS, Cell, Problem, Record, Sheet
from tablebox_game.phrases import nearest

SEPARATORS = ",;\t"
HEADER_WITHIN = 50  # rows

# An apostrophe in front keeps text from being a formula. Text that already looks guarded gets one more.
_FORMULA = re.compile("'*[=+\\-@\t＝＋－＠]")

csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_BYTES))


def read(text: str) -> Sheet:
    declared = re.match(r'"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n)', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() :]  # a spreadsheet hides this line, so it is not a row
    separator, heading, header = _find_header(text, (declared[1].strip(" ") if declared else "") + SEPARATORS)
    if sum(map(bool, header)) > MAX_HEADINGS:
        raise Illegal("too_many_fields", f"Row {heading} names more than {MAX_HEADINGS} columns.")
    sheet = Sheet()
    kind_at = [keyword(name) for name in header].index("kind")
    width = 0
    for row, cells in islice(_rows(text, separator), heading, None):
        if not any(cells) or cells == header:
            continue
        width = width or max(len(header), len(cells))  # some programs end every row with a separator
        record = sheet.add(Record(cells[kind_at] if kind_at < len(cells) else "", row))
        for index, (name, cell) in enumerate(zip(header, cells, strict=False)):
            if cell and index != kind_at:
                record.cells.append(Cell(name or "note", _unguarded(cell), row, heading))
        if len(cells) > width or any(cells[len(header) :]):
            record.damaged = True
            record.cells = [cell for cell in record.cells if keyword(cell.key) == "name"]
            sheet.problems.append(Problem(message=_overflow(len(cells), len(header), separator), line=row))
    return sheet


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(f"{text}\n\n", newline="").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    for row, cells in enumerate(reader, 1):
        # The reader is lenient, so it would let an unclosed quote swallow the rows below it.
        if reader.line_num - start > 1 and not _well_quoted(lines[start : reader.line_num], separator):
            raise Illegal("unclosed_quote", f'Row {row} opens a quote (") and never closes it.')
        start = reader.line_num
        yield row, [cell.strip() for cell in cells]


def _well_quoted(lines: list[str], separator: str) -> bool:
    try:
        list(csv.reader((line.replace(" ", "") for line in lines), delimiter=separator, strict=True))
    except csv.Error:
        return False
    return True


def _find_header(text: str, separators: str) -> tuple[str, int, list[str]]:
    """The separator is the one that makes `kind` and `name` two cells of a row."""
    hint = ""
    for separator in separators:
        lines = io.StringIO(text, newline="")
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        for row, cells in enumerate(islice(rows, HEADER_WITHIN), 1):
            keys = [keyword(cell) for cell in cells[: MAX_HEADINGS * 2] if len(cell) < 40]
            missing = [key for key in ("kind", "name") if key not in keys]
            if not missing:
                return separator, row, [cell.strip() for cell in cells]
            if len(missing) == 1 and not hint and (near := nearest(missing[0], keys)):
                hint = f' In row {row}, should "{near}" be "{missing[0]}"?'
    raise Illegal(
        "no_header",
        'No row has the headings "kind" and "name", between commas, semicolons or tabs.' + hint,
    )


def _overflow(cells: int, columns: int, separator: str) -> str:
    mark = "a tab" if separator == "\t" else f'"{separator}"'
    return (
        f"This row has {cells} cells and the header has {columns}. "
        f'Put straight quotes (") round any text that holds {mark}, and give every column a heading.'
    )


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _cell(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else str(value)


def write(
    head: Mapping[str, Value], entries: list[tuple[str, Mapping[str, Value]]], columns: Sequence[str]
) -> bytes:
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, ["kind", *columns])
    writer.writeheader()
    for kind, values in [(HEAD, head), *entries]:
        writer.writerow({"kind": kind} | {key: _cell(value) for key, value in values.items()})
    return sheet.getvalue().encode("utf-8-sig")  # without the mark, Excel mangles accents
