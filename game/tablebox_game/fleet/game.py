"""Space Fleet as the contract sees it."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal

import msgspec

from tablebox_game.cards import Entry, Face, Flaw, Pack
from tablebox_game.chance import Chance
from tablebox_game.contract import Ask, Choice, Game, Outcome, Progress, SeatId, Step
from tablebox_game.fleet import rules
from tablebox_game.fleet.bots import BOTS
from tablebox_game.fleet.cards import Card, Envelope, EventCard, SkillCard, Track
from tablebox_game.fleet.components import Components
from tablebox_game.fleet.flaws import flaws
from tablebox_game.fleet.guide import guide
from tablebox_game.fleet.move import announce
from tablebox_game.fleet.options import SETTINGS, FleetOptions
from tablebox_game.fleet.panels import Panels
from tablebox_game.fleet.present import Presenter, reason_for
from tablebox_game.fleet.questions import Asker
from tablebox_game.fleet.sentences import Reader
from tablebox_game.fleet.setup import deal
from tablebox_game.fleet.state import State
from tablebox_game.fleet.views import FleetPublic, FleetSecret
from tablebox_game.fleet.words import CATALOGUE
from tablebox_game.shown import Question, Section
from tablebox_game.words import Words


class Fleet(Game[FleetOptions, State, FleetPublic, FleetSecret]):
    name = "fleet"
    title = "Space Fleet"
    blurb = "Build two decks together, keep the Captain sweet and beat Valdack."
    players = range(1, 3)
    turn_name = "round"
    options_type = FleetOptions
    state_type = State
    entry_types = (SkillCard, EventCard, Envelope, Track)
    catalogue = CATALOGUE
    settings = SETTINGS
    bots = BOTS
    veteran: ClassVar[Mapping[str, object]] = {"realistic": True, "peril": True}

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self._parts = Components(pack)
        self._panels = Panels(Reader(self._parts, Words(self.catalogue)))

    @classmethod
    def flaws(cls, pack: Pack) -> Iterator[Flaw]:
        return flaws(pack)

    def face(self, entry: Entry) -> Face | None:
        return self._panels.reader.face(entry) if isinstance(entry, Card) else None

    def guide(self, cards: Literal["pack", "table"]) -> tuple[Section, ...]:
        return guide(cards)

    def deal(self, seats: tuple[SeatId, ...], options: FleetOptions, chance: Chance) -> Step[State]:
        return deal(self._parts, seats, options, chance)

    def asks(self, state: State) -> tuple[Ask, ...]:
        return rules.asks(self._parts, state)

    def actions(self, state: State) -> tuple[Ask, ...]:
        return rules.actions(state)

    def answer(self, state: State, ask: Ask, choice: Choice) -> Step[State]:
        return rules.answer(self._parts, state, ask, choice)

    def move_track(self, state: State, track: str, by: int) -> Step[State]:
        return rules.move_track(self._parts, state, track, by)

    def outcome(self, state: State) -> Outcome | None:
        if not (ending := state.ending):
            return None
        return Outcome(
            winner="crew" if ending.won else "nobody", reason=reason_for(ending), verdict=announce(ending)
        )

    def progress(self, state: State) -> Progress:
        return Progress(state.round, state.tracks)

    def remembered(self, options: FleetOptions) -> Mapping[str, object]:
        return {"board": msgspec.to_builtins(options.board)} if options.cards == "table" else {}

    def public(self, state: State, words: Words) -> FleetPublic:
        return Presenter(self._parts, self._panels, state, words).public()

    def secret(self, state: State, seat: SeatId, words: Words) -> FleetSecret:
        return Presenter(self._parts, self._panels, state, words).secret(seat)

    def question(self, state: State, ask: Ask, words: Words) -> Question:
        return Asker(self._parts, self._panels, state, words).question(ask)
