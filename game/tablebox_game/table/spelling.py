"""The table with its names written another way, for a display or a printer that lacks some letters.

Sentences are built again from their kinds and values, so a name is never looked for inside one.
"""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from tablebox_game.contract import SeatId
from tablebox_game.storage.records import Line, Match
from tablebox_game.table.state import ActiveGame, TableState
from tablebox_game.words import Words

Spell = Callable[[SeatId | None, str], str]  # a name's seat, if it has one, and the name

# The values of the Table's own events that hold a name itself, and not a seat.
NAME_VALUES = {
    "renamed": ("was", "name"),
    "seat_removed": ("name",),
    "seats_removed": ("names",),
    "box_added": ("name",),
    "bot_added": ("name",),
    "person_renamed": ("name",),
    "person_merged": ("name",),
}


def spelt_state(state: TableState, spell: Spell) -> TableState:
    """Only for building views: it must never be saved."""
    seats = tuple(replace(seat, name=spell(seat.id, seat.name)) for seat in state.party.seats)
    active = state.active and spelt_game(state.active, spell)
    state = replace(state.with_party(seats=seats), active=active)
    speller = Speller(state.words, active.words if active else None, spell)
    if active:
        active = replace(active, move=replace(active.move, lines=tuple(map(speller.line, active.move.lines))))
    return replace(state, active=active, log=tuple(map(speller.line, state.log)))


def spelt_game(active: ActiveGame, spell: Spell) -> ActiveGame:
    active = replace(active, match=spelt_match(active.match, spell))
    if (ending := active.match.ending) and (outcome := active.game.outcome(active.state)):
        verdict = active.words.say(outcome.verdict.kind, **outcome.verdict.values)
        return replace(active, match=replace(active.match, ending=replace(ending, verdict=verdict)))
    return active


def spelt_match(match: Match, spell: Spell) -> Match:
    return replace(match, names={seat: spell(seat, name) for seat, name in match.names.items()})


class Speller:
    """Says lines again, with the Table's words for announcements and the game's for moves."""

    def __init__(self, table: Words, game: Words | None, spell: Spell) -> None:
        self._table, self._game, self._spell = table, game, spell

    def line(self, line: Line) -> Line:
        """One that an earlier release stored with other values keeps its text."""
        try:
            text = self._notice(line.kind, line.values) if line.notice else self._move(line.kind, line.values)
        except LookupError:
            return line
        return replace(line, text=text)

    def said_again(self, line: Line) -> Line:
        """For storing, so an undo's quotation is renewed too. Raises `LookupError` if it cannot be said."""
        if not line.notice:
            return replace(line, text=self._move(line.kind, line.values))
        quoted = {"move": self._move(**line.values["line"])} if line.values.get("line") else {}
        return replace(line, values={**line.values, **quoted}, text=self._notice(line.kind, line.values))

    def _notice(self, kind: str, values: Mapping[str, Any]) -> str:
        spelt = {key: self._names(values[key], values.get("seat")) for key in NAME_VALUES.get(kind, ())}
        if values.get("line"):
            spelt["move"] = self._move(**values["line"])
        return self._table.say(kind, **{**values, **spelt})

    def _move(self, kind: str, values: Mapping[str, Any]) -> str:
        if self._game is None:
            raise LookupError(kind)
        text = self._game.say(kind, **values)
        if "maker" not in values:
            return text
        seat, name = values["maker"], values["maker_name"]
        return self._table.say("made_by", name=self._spell(seat, name) if seat else name, text=text)

    def _names(self, named: str | list[str], seat: SeatId | None) -> str | list[str]:
        return self._spell(seat, named) if isinstance(named, str) else [self._spell(None, n) for n in named]
