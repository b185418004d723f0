"""How a game may be started."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from tablebox_game.contract import Options
from tablebox_game.fleet.terms import (
    BOTTOM,
    HIGHEST_TOP,
    START,
    TOP,
    TRACKS,
    Refill,
    TrackId,
)
from tablebox_game.shown import YES_OR_NO, Lineup, Seatless, Setting, Value


class Span(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One track of the board. What is left out comes from the pack."""

    start: int | None = None
    top: int | None = None


class FleetOptions(Options, frozen=True, kw_only=True):
    realistic: bool = False
    peril: bool = False
    refill: Refill = "none"
    board: Mapping[TrackId, Span] = {}
    decks: Literal[1, 2] | None = None  # how many people play, for a game with no seats; 1 is solo


def track_problem(track: str, start: int, top: int, *, peril: bool = False) -> str:
    """Why no game can begin with this track, or nothing."""
    name, bottom = track.title(), BOTTOM[track]
    if not 1 <= top <= HIGHEST_TOP:
        return f"The top of {name} must be from 1 to {HIGHEST_TOP}."
    highest = top - 1 if track == "war" else top
    if start <= bottom:
        return f"{name} would start on its losing space or below. Start it from {bottom + 1} to {highest}."
    if start > highest:
        where = "on its winning space or above" if track == "war" else "above its top"
        return f"{name} would start {where}. Start it from {bottom + 1} to {highest}."
    if peril and start - 1 == bottom:
        return f"Increased Peril would start {name} on its losing space. Start it higher."
    return ""


def _board_settings() -> Iterator[Setting]:
    for track in TRACKS:
        name = track.title()
        for field, label, about, numbers, default in (
            ("start", f"{name} starts at", "first space", range(BOTTOM[track] + 1, 21), START[track]),
            ("top", f"{name} goes up to", "highest space", range(2, 21), TOP),
        ):
            yield Setting(
                key=f"board.{track}.{field}",
                label=label,
                help=f"The marker's {about} on your own board. {name} loses at {BOTTOM[track]}.",
                values=tuple(Value(number, str(number)) for number in numbers),
                default=default,
                cards="table",
                group="Board",
            )


SETTINGS = (
    Setting(
        key="cards",
        label="Cards",
        help="The box can deal a pack to your phones, or be the board for cards that you own.",
        values=(Value("pack", "On the phones"), Value("table", "Real cards")),
        default="pack",
    ),
    Setting(
        key="realistic",
        label="Realistic Perspective",
        help="Harder: you see only your own hand, and may not even hint at it.",
        values=YES_OR_NO,
        default=False,
        least_players=2,
    ),
    Setting(
        key="peril",
        label="Increased Peril",
        help="Harder: every track starts one lower, and each deck starts with an Exhaustion.",
        values=YES_OR_NO,
        default=False,
    ),
    Setting(
        key="refill",
        label="Hands between rounds",
        help="The rulebook gives no refill. The other two make an easier game.",
        values=(
            Value("none", "No refill"),
            Value("top_up", "Top up to 4"),
            Value("fresh", "Discard, draw 4"),
        ),
        default="none",
        cards="pack",
    ),
    *_board_settings(),
)


SEATLESS = Seatless(
    "One or two?",
    (
        Lineup("Two players", "No phones or seats are needed.", {"decks": 2}),
        Lineup("One player", "The solo variant.", {"decks": 1, "realistic": False}),
    ),
)
