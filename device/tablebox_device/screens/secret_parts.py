"""Cuts a secret into parts that each fit a display whole, so that no hold has a second page to miss."""

from collections.abc import Sequence
from itertools import groupby

from tablebox_device.screens.canvas import HINT_TOP, LINE, RIGHT
from tablebox_device.screens.fonts import BOLD, SMALL
from tablebox_device.screens.pictures import HEADLINE
from tablebox_game.shown import Secret

Part = tuple[str, ...]


def parts_of(secret: Secret) -> tuple[list[Part], list[Part]]:
    """Those that every seat has, of which the first goes under the title, and those learned in play."""
    fixed = secret.lines[: secret.fixed_lines]
    title = HEADLINE * len(list(BOLD.wrap(secret.title, RIGHT))) if secret.title else 0
    return _flowed(fixed, title) or [()], _flowed(secret.lines[len(fixed) :], 0)


def _flowed(lines: Sequence[str], taken: int) -> list[Part]:
    """A part to each line. A long one runs on into the next part, so that its reader presses no more."""
    parts: list[Part] = []
    rows: list[tuple[int, str]] = []
    while len(parts) < len(lines) or rows:
        if (number := len(parts)) < len(lines):
            rows += [(number, row) for row in SMALL.wrap(lines[number], RIGHT)]
        room = max(0, (HINT_TOP - LINE - (0 if parts else taken)) // LINE)
        by_line = groupby(rows[:room], key=lambda row: row[0])
        parts.append(tuple(" ".join(text for _, text in group) for _, group in by_line))
        del rows[:room]
    return parts
