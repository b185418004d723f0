"""Builds the views. Of hands, decks and sealed envelopes, the public one reads only the sizes."""

from collections.abc import Iterable
from typing import Any

from tablebox_game.fleet.board import left_in_pile, limit, measure
from tablebox_game.fleet.components import Components, key_in
from tablebox_game.fleet.effects import Need
from tablebox_game.fleet.move import named
from tablebox_game.fleet.panels import Panels
from tablebox_game.fleet.sentences import sentence
from tablebox_game.fleet.state import Ending, Goal, Lasting, State, Task
from tablebox_game.fleet.terms import DECKS, SPACES, TRACKS
from tablebox_game.fleet.views import (
    DeckView,
    EnvelopeView,
    EventView,
    FleetPublic,
    FleetSecret,
    GoalView,
    LastingView,
    Mention,
    NeedView,
    PileView,
    Resolving,
    Result,
    SpaceView,
    TrackView,
)
from tablebox_game.words import Words


def reason_for(ending: Ending) -> str:
    """The card's name, the track's, or "declared"."""
    return ending.card or ending.cause.split()[0]


class Presenter:
    def __init__(self, parts: Components, panels: Panels, state: State, words: Words) -> None:
        self.parts = parts
        self.panels = panels
        self.reader = panels.reader
        self.state = state
        self.words = words
        self.say = panels.reader.say

    def say_of(self, deck: str, kind: str, **values: Any) -> str:
        kind = named(self.state, kind, deck, values)
        if "seat" in values:
            # The reader knows no names, so it says this one as it stands.
            values["seat"] = self.words.name(values["seat"])
        return self.say(kind, **values)

    def secret(self, seat: str) -> FleetSecret:
        state = self.state
        mine = tuple(deck for deck in DECKS if state.decks[deck].seat == seat)
        if state.cards == "table":
            return FleetSecret(title=self.say("secret.table"), lines=(), decks=mine, hands={})
        seen = mine if state.realistic else DECKS
        hands = {deck: tuple(map(self.reader.card, state.decks[deck].hand)) for deck in seen}
        return FleetSecret(
            title=self.say("secret.both" if state.solo else "secret.title"),
            lines=tuple(
                self.say_of(
                    deck,
                    "hand" if hands[deck] else "hand.empty",
                    cards=tuple([card.name for card in hands[deck]]),
                )
                for deck in mine
            ),
            decks=mine,
            hands=hands,
        )

    def public(self) -> FleetPublic:
        state = self.state
        result = self._result(state.ending) if state.ending else None
        return FleetPublic(
            name="fleet",
            phase=state.phase,
            players=state.seats,
            cards=state.cards,
            status=f"{result.headline}. {result.why}" if result else self._status(),
            round=state.round,
            tracks=state.tracks,
            acting=state.acting,
            result=result,
            solo=state.solo,
            realistic=state.realistic,
            peril=state.peril,
            refill=state.refill,
            board=tuple(map(self._track, TRACKS)),
            decks=tuple(map(self._deck, DECKS)),
            spaces=tuple(map(self._space, SPACES)),
            goals=(
                *map(self._goal, state.goals),
                *self.panels.rulebook_goals(state.tops["war"], state.disabled),
            ),
            event=self._event(state.event) if state.event else None,
            events_left=len(state.event_deck),
            played=self._mentions(state.played),
            resolving=self._resolving(state.waiting) if state.waiting else None,
            lasting=tuple(map(self._lasting, state.lasting)),
            supply=tuple(map(self._skill_pile, state.supply)),
            disadvantages=tuple(
                map(self._black_pile, self.parts.disadvantages if state.cards == "pack" else ())
            ),
            sealed=len(state.sealed),
            envelopes=tuple(map(self._envelope, state.opened)),
        )

    def _status(self) -> str:
        state = self.state
        if task := state.waiting:
            name = self.parts.cards[task.card].name
            if task.effect.verb == "manual":
                return self.say("status.manual", name=name)
            if task.deck:
                return self.say_of(task.deck, "status.choosing", name=name)
            return self.say("status.team", name=name)
        if state.acting:
            return self.say_of(state.acting, "status.acting", tokens=state.decks[state.acting].tokens)
        if state.cards == "pack":
            return self.say("status.starter", round=state.round)
        return self.say("status.first_round" if state.round == 1 else "status.turn_event", round=state.round)

    def _result(self, ending: Ending) -> Result:
        return Result(
            winner="crew" if ending.won else "nobody",
            reason=reason_for(ending),
            headline=self.say("headline.won" if ending.won else "headline.lost"),
            why=self.say(f"why.{ending.cause}", name=ending.card),
        )

    def _track(self, track: str) -> TrackView:
        state = self.state
        return self.panels.track(
            track,
            state.tracks[track],
            state.tops[track],
            state.changes.get(track, 0),
            state.disabled,
        )

    def _deck(self, deck: str) -> DeckView:
        mine = self.state.decks[deck]
        return DeckView(
            id=deck,
            label=self.say_of(deck, "who"),
            seat=mine.seat,
            tokens=mine.tokens,
            spent=mine.spent,
            passed=deck in self.state.passed,
            draw=len(mine.draw),
            hand=len(mine.hand),
            discard=self._mentions(mine.discard),
        )

    def _mentions(self, copies: Iterable[str]) -> tuple[Mention, ...]:
        mentions = self.reader.mentions
        return tuple([mentions[key_in(copy)] for copy in copies])

    def _space(self, space: str) -> SpaceView:
        state = self.state
        return self.panels.space(space, state.used.get(space, 0), limit(state, space), space in state.closed)

    def _goal(self, goal: Goal) -> GoalView:
        what = "win" if goal.wins else "lose"
        return GoalView(
            wins=goal.wins,
            text=sentence(self.say("rule.goal", what=what, needs=self.reader.needs(goal.needs))),
            card=self.parts.cards[goal.card].name,
            needs=tuple(map(self._need, goal.needs)),
        )

    def _need(self, need: Need) -> NeedView:
        return self.panels.need(need, measure(self.parts, self.state, need))

    def _event(self, key: str) -> EventView:
        event = self.parts.events[key]
        needs = tuple(map(self._need, self.parts.scripts[key].needs))
        return EventView(
            name=event.name,
            label=self.reader.label(event),
            text=event.text,
            rules=self.reader.rules[key],
            deciding=event.deciding,
            needs=needs,
            met=all(need.met for need in needs) if needs else None,
            success=event.success,
            failure=event.failure,
        )

    def _resolving(self, task: Task) -> Resolving:
        card = self.parts.cards[task.card]
        return Resolving(
            name=card.name,
            text=card.text,
            rules=self.reader.rules[task.card],
            verb=task.effect.verb,
            amount=task.effect.by,
            deck=task.deck,
            options=tuple(phrases for label, phrases in card.choices if label),
        )

    def _lasting(self, lasting: Lasting) -> LastingView:
        task = lasting.task
        clause = self.reader.effect(task.effect, played=bool(task.deck))
        if task.deck:
            clause = self.say("for_deck", who=self.say_of(task.deck, "who"), then=clause)
        return LastingView(
            card=self.parts.cards[task.card].name, text=sentence(clause), rounds=lasting.rounds
        )

    def _skill_pile(self, colour: str) -> PileView:
        pile = self.state.supply[colour]
        showing = self.reader.card(pile[0]) if pile else None
        return PileView(colour=colour, label=self.say(colour), showing=showing, left=len(pile))

    def _black_pile(self, key: str) -> PileView:
        sample = self.reader.card(f"{key}-0")  # no copy has this number
        return PileView(
            colour="black", label=sample.name, showing=sample, left=left_in_pile(self.parts, self.state, key)
        )

    def _envelope(self, key: str) -> EnvelopeView:
        card = self.parts.cards[key]
        return EnvelopeView(name=card.name, text=card.text, rules=self.reader.rules[key])
