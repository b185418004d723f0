"""One answer being worked out, and the things that can be done to cards and tracks on the way."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from tablebox_game.contract import Event, Step
from tablebox_game.fleet.components import FleetComponents, key_in
from tablebox_game.fleet.effects import FleetEffect
from tablebox_game.fleet.limits import MOST_EFFECTS, MOST_IN_HAND, MOST_ISSUED
from tablebox_game.fleet.rules.board import left_in_pile
from tablebox_game.fleet.rules.cutting import cut_down
from tablebox_game.fleet.rules.endings import announce, ending_reached
from tablebox_game.fleet.state import FleetEnding, FleetState, Task
from tablebox_game.fleet.terms import BOTTOM, MOST_ACTIONS
from tablebox_game.steps import StepBuilder


def named(state: FleetState, kind: str, deck: str, values: dict[str, Any]) -> str:
    """The wording of `kind` that tells a deck by its player, or else by its letter. Adds that to `values`."""
    if len(state.seats) == 2:
        values["seat"] = state.decks[deck].seat
        return kind
    values["deck"] = deck
    return f"{kind}.deck"


class FleetMove(StepBuilder[FleetState]):
    """The rules change this as they run, and it gives the `Step` at the end."""

    __slots__ = ("effects_left", "parts", "tasks")

    def __init__(self, parts: FleetComponents, state: FleetState, most_effects: int = MOST_EFFECTS) -> None:
        super().__init__(state)
        if not state.limited:
            cut = cut_down(parts, state)
            self.state, self.events = cut.state, list(cut.events)
        self.parts = parts
        self.tasks = list(self.state.tasks)
        self.effects_left = most_effects

    def step(self) -> Step[FleetState]:
        if self.tasks or self.state.tasks:
            if len(self.tasks) > MOST_EFFECTS:
                self.emit("cut.tasks", most=MOST_EFFECTS)
            self.change(tasks=tuple(self.tasks[:MOST_EFFECTS]))
        return super().step()

    def emit_for(self, deck: str, kind: str, **values: Any) -> None:
        self.events.append(Event(named(self.state, kind, deck, values), values))

    def reach_limit(self, limit: str, most: int) -> None:
        """Says, once in a move, that a limit kept something from happening."""
        if (event := Event(f"limit.{limit}", {"most": most})) not in self.events:
            self.events.append(event)

    # Effects

    def then(self, effects: Iterable[FleetEffect], card: str = "", deck: str | None = None) -> None:
        """Resolves these next, before whatever was already due."""
        self.tasks[:0] = [Task(effect, card, deck) for effect in effects]

    def begin(self, key: str, deck: str | None = None) -> None:
        """Resolves a card next: its effects in printed order, then its choice."""
        does = self.parts.card_effects[key]
        self.then((*does.effects, FleetEffect("choose")) if does.options else does.effects, key, deck)

    def wait(self, task: Task) -> None:
        self.change(waiting=task)

    # Tracks and endings

    def shift(self, track: str, by: int) -> None:
        state = self.state
        before = state.tracks[track]
        value = max(BOTTOM[track], min(state.tops[track], before + by))
        if value == before:
            self.emit("track_stays", track=track, value=value)
            return
        self.state = replace(
            state, tracks={**state.tracks, track: value}, changes={**state.changes, track: value - before}
        )
        self.emit("track", track=track, by=value - before, value=value)
        self.check()

    def check(self) -> None:
        if not self.state.ending and (ending := ending_reached(self.parts, self.state)):
            self.end(ending)

    def end(self, ending: FleetEnding) -> None:
        self.put_down()
        self.tasks.clear()
        self.change(ending=ending, phase="over", acting=None, waiting=None)
        self.events.append(announce(ending))

    def switch(self, ending: str, *, on: bool) -> None:
        others = tuple(other for other in self.state.disabled if other != ending)
        self.change(disabled=others if on else (*others, ending))
        self.emit("enabled" if on else "disabled", ending=ending)
        self.check()

    # Tokens and spaces

    def allow(self, deck: str, actions: int) -> None:
        mine = self.state.decks[deck]
        tokens = max(0, min(mine.tokens + actions, MOST_ACTIONS - mine.spent))
        if tokens != mine.tokens:
            self.change_deck(deck, tokens=tokens)
            self.emit_for(deck, "action_gained" if actions > 0 else "action_lost")

    def widen(self, space: str) -> None:
        widened = self.state.widened
        self.change(widened={**widened, space: widened.get(space, 0) + 1})
        self.emit("widened", space=space)

    def close(self, space: str, card: str = "") -> None:
        self.change(closed={**self.state.closed, space: card})
        self.emit("closed", space=space)

    # Cards

    def change_deck(self, deck: str, **fields: Any) -> None:
        decks = self.state.decks
        self.change(decks={**decks, deck: replace(decks[deck], **fields)})

    def draw(self, deck: str, cards: int) -> None:
        mine = self.state.decks[deck]
        pile, discard = mine.draw, mine.discard
        if (room := MOST_IN_HAND - len(mine.hand)) < min(cards, len(pile) + len(discard)):
            self.reach_limit("hand", MOST_IN_HAND)
            cards = room
        if len(pile) < cards and discard:
            shuffled, chance = self.state.chance.shuffle(discard)
            self.change(chance=chance)
            pile, discard = pile + shuffled, ()
            self.emit_for(deck, "reshuffled")
        if drawn := pile[:cards]:
            self.change_deck(deck, hand=mine.hand + drawn, draw=pile[cards:], discard=discard)
            self.emit_for(deck, "drew", count=len(drawn))
            self.disclosed = True

    def take_from_hand(self, deck: str, copies: Sequence[str], *, discard: bool = False) -> None:
        mine = self.state.decks[deck]
        hand = tuple([copy for copy in mine.hand if copy not in copies])
        self.change_deck(deck, hand=hand, discard=(*mine.discard, *copies) if discard else mine.discard)
        self.disclosed |= self.state.realistic

    def discard(self, deck: str, copies: Sequence[str]) -> None:
        if copies:
            self.take_from_hand(deck, copies, discard=True)
            self.emit_for(deck, "discarded", count=len(copies))

    def put_down(self) -> None:
        """Discards the card being played, now that it has resolved."""
        state = self.state
        if state.playing and state.acting:
            self.state = replace(state, playing=None)
            self.change_deck(state.acting, discard=(*state.decks[state.acting].discard, state.playing))

    def gain_colour(self, deck: str, colour: str) -> None:
        supply = self.state.supply
        if pile := supply[colour]:
            self.change(supply={**supply, colour: pile[1:]})
            self._receive(deck, pile[0])

    def gain_card(self, deck: str, key: str) -> None:
        if copy := self.issue(key):
            self._receive(deck, copy)

    def issue(self, key: str) -> str | None:
        """Takes a copy off a black or sealed card's pile, if one is left."""
        if left_in_pile(self.parts, self.state, key) == 0:
            return None
        issued = self.state.issued
        if sum(map(len, issued.values())) >= MOST_ISSUED:
            self.reach_limit("issued", MOST_ISSUED)
            return None
        out = issued.get(key, ())
        taken, number = set(out), len(out) + 1
        while (copy := f"{key}-{number}") in taken:
            number += 1
        self.change(issued={**issued, key: (*out, copy)})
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
            pile = self.parts.put_back(copy, state.supply[skill.colour])
            self.state = replace(state, supply={**state.supply, skill.colour: pile})
        self.emit_for(deck, "removed", name=skill.name)

    def _receive(self, deck: str, copy: str) -> None:
        self.change_deck(deck, discard=(*self.state.decks[deck].discard, copy))
        self.emit_for(deck, "gained", name=self.parts.skill(copy).name)
