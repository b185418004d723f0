"""One answer being worked out, and the things that can be done to cards and tracks on the way."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from tablebox_game.contract import Event, Step
from tablebox_game.fleet.board import ending_reached, left_in_pile
from tablebox_game.fleet.components import Components, key_in
from tablebox_game.fleet.effects import Effect
from tablebox_game.fleet.state import Ending, State, Task
from tablebox_game.fleet.terms import BOTTOM, MOST_ACTIONS


def announce(ending: Ending) -> Event:
    kind = "won" if ending.won else "lost"
    if ending.card:
        return Event(f"{kind}_by_{ending.cause}", {"name": ending.card})
    return Event(kind, {"why": f"why.{ending.cause}"})


def named(state: State, kind: str, deck: str, values: dict[str, Any]) -> str:
    """The wording of `kind` that tells a deck by its player, or else by its letter. Adds that to `values`."""
    if len(state.seats) == 2:
        values["seat"] = state.decks[deck].seat
        return kind
    values["deck"] = deck
    return f"{kind}.deck"


class Move:
    """Holds the newest state while the rules run. The states themselves stay frozen."""

    __slots__ = ("disclosed", "events", "parts", "state", "tasks")

    def __init__(self, parts: Components, state: State) -> None:
        self.parts = parts
        self.state = state
        self.tasks = list(state.tasks)
        self.events: list[Event] = []
        self.disclosed = False

    def step(self) -> Step[State]:
        state = self.state
        if self.tasks or state.tasks:
            state = replace(state, tasks=tuple(self.tasks))
        return Step(state, tuple(self.events), self.disclosed)

    def tell(self, kind: str, **values: Any) -> None:
        self.events.append(Event(kind, values))

    def tell_of(self, deck: str, kind: str, **values: Any) -> None:
        self.events.append(Event(named(self.state, kind, deck, values), values))

    # Effects

    def then(self, effects: Iterable[Effect], card: str = "", deck: str | None = None) -> None:
        """Resolves these next, before whatever was already due."""
        self.tasks[:0] = [Task(effect, card, deck) for effect in effects]

    def begin(self, key: str, deck: str | None = None) -> None:
        """Resolves a card next: its effects in printed order, then its choice."""
        script = self.parts.scripts[key]
        self.then((*script.effects, Effect("choose")) if script.options else script.effects, key, deck)

    def wait(self, task: Task) -> None:
        self.state = replace(self.state, waiting=task)

    # Tracks and endings

    def shift(self, track: str, by: int) -> None:
        state = self.state
        before = state.tracks[track]
        value = max(BOTTOM[track], min(state.tops[track], before + by))
        if value == before:
            self.tell("track_stays", track=track, value=value)
            return
        self.state = replace(
            state, tracks={**state.tracks, track: value}, changes={**state.changes, track: value - before}
        )
        self.tell("track", track=track, by=value - before, value=value)
        self.check()

    def check(self) -> None:
        if not self.state.ending and (ending := ending_reached(self.parts, self.state)):
            self.end(ending)

    def end(self, ending: Ending) -> None:
        self.put_down()
        self.tasks.clear()
        self.state = replace(self.state, ending=ending, phase="over", acting=None, waiting=None)
        self.events.append(announce(ending))

    def switch(self, ending: str, *, on: bool) -> None:
        others = tuple(other for other in self.state.disabled if other != ending)
        self.state = replace(self.state, disabled=others if on else (*others, ending))
        self.tell("enabled" if on else "disabled", ending=ending)
        self.check()

    # Tokens and spaces

    def allow(self, deck: str, actions: int) -> None:
        mine = self.state.decks[deck]
        tokens = max(0, min(mine.tokens + actions, MOST_ACTIONS - mine.spent))
        if tokens != mine.tokens:
            self.change(deck, tokens=tokens)
            self.tell_of(deck, "action_gained" if actions > 0 else "action_lost")

    def widen(self, space: str) -> None:
        widened = self.state.widened
        self.state = replace(self.state, widened={**widened, space: widened.get(space, 0) + 1})
        self.tell("widened", space=space)

    def close(self, space: str, card: str = "") -> None:
        self.state = replace(self.state, closed={**self.state.closed, space: card})
        self.tell("closed", space=space)

    # Cards

    def change(self, deck: str, **fields: Any) -> None:
        decks = self.state.decks
        self.state = replace(self.state, decks={**decks, deck: replace(decks[deck], **fields)})

    def draw(self, deck: str, cards: int) -> None:
        mine = self.state.decks[deck]
        pile, discard = mine.draw, mine.discard
        if len(pile) < cards and discard:
            shuffled, chance = self.state.chance.shuffle(discard)
            self.state = replace(self.state, chance=chance)
            pile, discard = pile + shuffled, ()
            self.tell_of(deck, "reshuffled")
        if drawn := pile[:cards]:
            self.change(deck, hand=mine.hand + drawn, draw=pile[cards:], discard=discard)
            self.tell_of(deck, "drew", count=len(drawn))
            self.disclosed = True

    def take_from_hand(self, deck: str, copies: Sequence[str], *, discard: bool = False) -> None:
        mine = self.state.decks[deck]
        hand = tuple([copy for copy in mine.hand if copy not in copies])
        self.change(deck, hand=hand, discard=(*mine.discard, *copies) if discard else mine.discard)
        self.disclosed |= self.state.realistic

    def discard(self, deck: str, copies: Sequence[str]) -> None:
        if copies:
            self.take_from_hand(deck, copies, discard=True)
            self.tell_of(deck, "discarded", count=len(copies))

    def put_down(self) -> None:
        """Discards the card being played, now that it has resolved."""
        state = self.state
        if state.playing and state.acting:
            self.state = replace(state, playing=None)
            self.change(state.acting, discard=(*state.decks[state.acting].discard, state.playing))

    def gain_colour(self, deck: str, colour: str) -> None:
        supply = self.state.supply
        if pile := supply[colour]:
            self.state = replace(self.state, supply={**supply, colour: pile[1:]})
            self._receive(deck, pile[0])

    def gain_card(self, deck: str, key: str) -> None:
        if copy := self.issue(key):
            self._receive(deck, copy)

    def issue(self, key: str) -> str | None:
        """Takes a copy off a black or sealed card's pile, if one is left."""
        if left_in_pile(self.parts, self.state, key) == 0:
            return None
        issued = self.state.issued
        out = issued.get(key, ())
        copy = next(copy for number in count(len(out) + 1) if (copy := f"{key}-{number}") not in out)
        self.state = replace(self.state, issued={**issued, key: (*out, copy)})
        return copy

    def remove(self, deck: str, copy: str) -> None:
        self.take_from_hand(deck, [copy])
        state, key, skill = self.state, key_in(copy), self.parts.skill(copy)
        if not self.parts.returns(copy):
            self.state = replace(state, removed=(*state.removed, copy))
        elif skill.colour == "black":
            out = tuple(other for other in state.issued[key] if other != copy)
            self.state = replace(state, issued={**state.issued, key: out})
        else:
            pile = self.parts.in_level_order((copy, *state.supply[skill.colour]))
            self.state = replace(state, supply={**state.supply, skill.colour: pile})
        self.tell_of(deck, "removed", name=skill.name)

    def _receive(self, deck: str, copy: str) -> None:
        self.change(deck, discard=(*self.state.decks[deck].discard, copy))
        self.tell_of(deck, "gained", name=self.parts.skill(copy).name)
