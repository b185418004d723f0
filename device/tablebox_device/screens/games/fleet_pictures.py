"""What Space Fleet draws: a track, the end of a round, and a card."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablebox_device.screens.canvas import LINE, RIGHT, Canvas
from tablebox_device.screens.fonts import BOLD, HUGE, SMALL
from tablebox_device.screens.pictures import Page, Picture, Poster
from tablebox_game.fleet.views import RoundEndView, TrackView
from tablebox_game.texts import tr, tr_as

_CROSS = "#...# .#.#. ..#.. .#.#. #...#"
_STAR = "..#.. ##### .###. .###. .#.#."
_BESIDE = 52  # the first column that the widest number leaves free


@dataclass(frozen=True)
class Tracker(Picture):
    """One track, large. Its number and gauge keep to eight-row pages, so that a step sends few bytes.

    Numbers and the warning lie above the rows that a notice of two lines takes.
    """

    stays_in_sight = True
    track: TrackView
    corner: str = ""
    others: tuple[TrackView, ...] = ()  # shown small, where they have no display of their own
    variants: tuple[str, ...] = ()  # named where a warning would be

    def draw(self, canvas: Canvas) -> None:
        track = self.track
        if self.others:
            canvas.title(f"{track.short.upper()} {_change(track)}", self.corner)
            canvas.text(0, 15, str(track.value), HUGE)
            small = [f"{one.short} {one.value}{'!' if one.warning else ''}" for one in self.others]
            _against_the_edge(canvas, 10, small)
        else:
            canvas.title(track.short.upper(), self.corner)
            canvas.text(max(0, 44 - HUGE.width(str(track.value))), 15, str(track.value), HUGE)
            canvas.text(_BESIDE, 11, _change(track), BOLD)
            # Translators: at most 4 characters and the number
            top_of_track = tr_as("after a number", "of {all}", all=track.top)
            _against_the_edge(canvas, 14, [canvas.say(top_of_track)])
        if track.warning:
            (warning,) = canvas.in_turn(canvas.wrap(track.warning, RIGHT - _BESIDE - 2))
            canvas.tag(RIGHT - SMALL.width(warning) - 4, 29, warning)
        elif self.variants:
            left, top, room = (HUGE.width(str(track.value)) + 4, 31, 1) if self.others else (_BESIDE, 24, 2)
            lines = [line for name in self.variants for line in canvas.wrap(name, RIGHT - left)]
            _against_the_edge(canvas, top, canvas.in_turn(lines, room))
        self._gauge(canvas)
        canvas.hint(self.hint)

    def _gauge(self, canvas: Canvas) -> None:
        track, left, length = self.track, 7, RIGHT - 13
        steps = track.top - track.bottom
        gap = 1 if length // steps > 2 else 0
        for step in range(steps):
            start, end = (left + length * n // steps for n in (step, step + 1))
            full = step < track.value - track.bottom
            canvas.fill(start, 44 if full else 50, end - start - gap, 7 if full else 1)
        if track.loses:
            canvas.art(0, 45, _CROSS)
        if track.wins:
            canvas.art(RIGHT - 5, 45, _STAR)


def _change(track: TrackView) -> str:
    return f"{track.this_round:+}" if track.this_round else ""


def _against_the_edge(canvas: Canvas, top: int, lines: Sequence[str]) -> None:
    for row, line in enumerate(lines):
        canvas.text(RIGHT - SMALL.width(line), top + LINE * row, line)


def round_number(number: int) -> str:
    # Translators: at most 10 characters
    return tr_as("corner", "Round {number}", number=number)


def round_end(end: RoundEndView) -> Picture:
    if end.met is None:
        return Poster("", end.title, end.totals)
    met = tr_as("requirement", "Met") if end.met else tr_as("requirement", "Not met")
    # A text that needs a second page is not on show long enough to turn it, so the totals give way.
    return Page(tr("REQUIREMENT"), (end.outcome,), met, round_number(end.round))


def card(title: str, name: str, rules: Sequence[str]) -> Page:
    return Page(title, (" ".join(rules),), name)
