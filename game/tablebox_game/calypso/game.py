"""Calypso as the Table knows it."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal

from tablebox_game.bots import random_bot
from tablebox_game.calypso import election, finale, flaws, guide, questions, rules, showing
from tablebox_game.calypso.bots import good_bot
from tablebox_game.calypso.cards import Agenda, Crisis, Script
from tablebox_game.calypso.state import CONDITIONS, PLAYERS, CalypsoOptions, State
from tablebox_game.calypso.views import CalypsoPublic, CalypsoSecret
from tablebox_game.calypso.words import CATALOGUE
from tablebox_game.cards import Entry, Face, Flaw, Pack
from tablebox_game.chance import Chance
from tablebox_game.contract import Ask, Bot, Choice, Game, Outcome, Progress, SeatId, Step
from tablebox_game.shown import Question, Section
from tablebox_game.words import Words


class Calypso(Game[CalypsoOptions, State, CalypsoPublic, CalypsoSecret]):
    name = "calypso"
    title = "Crisis on the Calypso"
    blurb = "The ship is sabotaged and the shuttle seats two. Lie, accuse, and elect a Captain."
    players = PLAYERS
    turn_name = "turn"
    options_type = CalypsoOptions
    state_type = State
    entry_types = (Crisis, Agenda)
    catalogue = CATALOGUE
    settings = guide.SETTINGS
    bots: ClassVar[Mapping[str, Bot]] = {"good": good_bot, "random": random_bot}

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self._script = Script(pack)

    @classmethod
    def flaws(cls, pack: Pack) -> Iterator[Flaw]:
        return flaws.flaws(pack)

    def face(self, entry: Entry) -> Face | None:
        return guide.face(self._script, entry, Words(self.catalogue))

    def fixed_faces(self) -> tuple[Face, ...]:
        return guide.fixed_faces(self._script, Words(self.catalogue))

    def guide(self, cards: Literal["pack", "table"]) -> tuple[Section, ...]:
        return guide.sections(self._script, cards, Words(self.catalogue))

    def deal(self, seats: tuple[SeatId, ...], options: CalypsoOptions, chance: Chance) -> Step[State]:
        return rules.deal(self._script, seats, options, chance)

    def asks(self, state: State) -> tuple[Ask, ...]:
        return rules.asks(state, self._script)

    def actions(self, state: State) -> tuple[Ask, ...]:
        return election.actions(state) if state.phase == "vote" else ()

    def answer(self, state: State, ask: Ask, choice: Choice) -> Step[State]:
        return rules.answer(state, self._script, ask, choice)

    def pause(self, state: State) -> float | None:
        return state.look_seconds or None

    def resume(self, state: State) -> Step[State]:
        return rules.resume(state)

    def outcome(self, state: State) -> Outcome | None:
        return finale.outcome(state) if state.phase == "over" else None

    def progress(self, state: State) -> Progress:
        return Progress(state.turn, {condition: len(state.holding(condition)) for condition in CONDITIONS})

    def public(self, state: State, words: Words) -> CalypsoPublic:
        return showing.public(state, self._script, words)

    def secret(self, state: State, seat: SeatId, words: Words) -> CalypsoSecret:
        return showing.secret(state, self._script, seat, words)

    def question(self, state: State, ask: Ask, words: Words) -> Question:
        return questions.question(state, self._script, ask, words)
