"""Packs as TOML.

tomllib stops at the first fault and keeps no line numbers, so it is given one statement at a time.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from tablebox_game.errors import Illegal
from tablebox_game.packs.fields import Value
from tablebox_game.packs.records import HEAD, MAX_HEADINGS, Cell, Problem, Record, Sheet, quoted

MAX_NESTING = 4
MAX_FAULTS = 100
_MAX_DOTS = 40  # in a key, which nests too; text that has lost its quotes has fewer

_TOKEN = re.compile(
    "|".join(
        [
            r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}',
            r"'''(?:[^']|'(?!''))*+'{0,5}",
            r'"(?:[^"\\\n]|\\[^\n])*+"?',
            r"'[^'\n]*+'?",
            r"“[^\n]*+",
            r"#[^\n]*+",
            r"[\[\]{}.=,\n]",
        ]
    ),
    re.DOTALL,
)
_STATEMENT_AHEAD = re.compile(r"[ \t]*+(?:\[\[|[\w-]++[ \t]*+=)")
_AS_TYPED = str.maketrans("“”„−–\xa0", '"""-- ')


def read(text: str) -> Sheet:
    sheet = Sheet()
    record = sheet.add(Record(HEAD, 1))
    for line, statement in _statements(re.sub("\r\n?", "\n", text)):
        is_header = statement.lstrip().startswith("[")
        try:
            parsed = _parse(statement)
            str(parsed)  # refuses a number that is too long for Python to write out
        except ValueError as error:
            if is_header:
                record = sheet.add(Record(statement.strip().strip("[]"), line))
            record.damaged = True
            sheet.problems.append(_fault(record, line, statement, error))
            if len(sheet.problems) == MAX_FAULTS:
                raise Illegal("not_toml", f"This is not TOML: {MAX_FAULTS} lines cannot be read.") from None
            continue
        for key, value in parsed.items():
            if is_header and key.lower() == HEAD:
                record = sheet.records[0]
            elif is_header:
                dotted = isinstance(value, dict) and value
                record = sheet.add(Record(f"{key}.{next(iter(value))}" if dotted else key, line))
            elif record.kind == HEAD and _is_tables(value):
                for table in value:
                    sheet.add(Record(key, line, [Cell(name, cell, line) for name, cell in table.items()]))
            else:
                record.cells.append(Cell(key, value, line))
        if len(record.cells) > MAX_HEADINGS:
            raise Illegal(
                "too_many_fields", f"Line {record.line} starts a card of over {MAX_HEADINGS} fields."
            )
    return sheet


def _statements(text: str) -> Iterator[tuple[int, str]]:
    line, start, depth, dots = 1, 0, 0, 0
    text += "\n"
    for token in _TOKEN.finditer(text):
        mark = token[0]
        if mark in ("[", "{", "]", "}"):
            depth = depth + 1 if mark in "[{" else max(depth - 1, 0)
        # An unclosed bracket must not swallow the cards below it.
        elif mark == "\n" and (not depth or _STATEMENT_AHEAD.match(text, token.end())):
            statement = text[start : token.end()]
            if statement.strip()[:1] not in ("", "#"):
                yield line, statement
            line, start, depth = line + statement.count("\n"), token.end(), 0
        dots = dots + 1 if mark == "." else 0 if mark in ("=", ",", "\n") else dots
        if depth > MAX_NESTING or dots > _MAX_DOTS:
            raise Illegal("too_deep", f"Line {line} nests deeper than {MAX_NESTING} levels. A card is flat.")
    if text[start:].strip():
        yield line, text[start:]


def _parse(statement: str) -> dict[str, Any]:
    try:
        return tomllib.loads(statement)
    except tomllib.TOMLDecodeError:
        return tomllib.loads(statement.translate(_AS_TYPED))  # an editor's curly quotes and spaces


def _is_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def _fault(record: Record, line: int, statement: str, error: ValueError) -> Problem:
    first = statement.strip().partition("\n")[0]
    reason = re.sub(r" \(at .*", "", str(error))[:80]
    bare = re.fullmatch(r"""([\w-]{1,40}) *[=:] *"?([^"\[{\\]{1,80})""", first)
    return Problem(
        message=f"{quoted(first)} is not TOML: {reason[:1].lower()}{reason[1:]}.",
        line=line,
        suggestion=f"{bare[1]} = {quoted(bare[2])}" if bare else "",
    )


def write(head: Mapping[str, Value], entries: list[tuple[str, Mapping[str, Value]]]) -> bytes:
    import tomlkit

    tables = [tomlkit.dumps(head), *(f"[[{kind}]]\n{tomlkit.dumps(values)}" for kind, values in entries)]
    return "\n".join(tables).encode()
