"""The choices that a card can ask for while it resolves."""

from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from tablebox_game.contract import Ask, Choice
from tablebox_game.fleet.components import FleetComponents
from tablebox_game.fleet.effects import FleetEffect
from tablebox_game.fleet.rules.apply_effects import hand_on, judge
from tablebox_game.fleet.rules.board import left_in_pile
from tablebox_game.fleet.rules.move import FleetMove
from tablebox_game.fleet.state import FleetState, Task
from tablebox_game.fleet.terms import BOTTOM, DECKS, MOST_ACTIONS, TRACKS

NOTHING = "nothing"
DONE = "done"

_each_track = itemgetter(*TRACKS)

_BY_HAND = {
    "draw": FleetEffect("draw", by=1),
    "discard": FleetEffect("discard", by=1),
    "remove": FleetEffect("remove"),
    "gain": FleetEffect("gain_any"),
    "extra": FleetEffect("actions", by=1),
}


def seats_of(state: FleetState, deck: str | None) -> tuple[str, ...]:
    """Who answers for a deck, or for the team."""
    seat = state.decks[deck].seat if deck else None
    return (seat,) if seat else state.seats


def steps(state: FleetState, prefix: str) -> tuple[str, ...]:
    """Every move of one space that stays on its track."""
    return _steps(prefix, _each_track(state.tracks), _each_track(state.tops))


@lru_cache(maxsize=4096)
def _steps(prefix: str, values: tuple[int, ...], tops: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(
        f"{prefix}:{track}:{by:+d}"
        for track, value, top in zip(TRACKS, values, tops, strict=True)
        for by in (1, -1)
        if BOTTOM[track] <= value + by <= top
    )


def ask_for(parts: FleetComponents, state: FleetState, task: Task) -> Ask:
    seats = seats_of(state, task.deck)
    hand = state.decks[task.deck].hand if task.deck else ()
    match task.effect.verb:
        case "choose":
            offered = len(parts.card_effects[task.card].options)
            return Ask("option", seats, ("1", "2", "3")[:offered])
        case "judge":
            return Ask("option", seats, ("met", "missed"))
        case "move_any":
            return Ask("target", seats, TRACKS)
        case "one_deck":
            return Ask("target", seats, DECKS)
        case "gain_any":
            return Ask("target", seats, tuple(colour for colour, pile in state.supply.items() if pile))
        case "discard":
            return Ask("target", seats, hand, pick=task.effect.by, personal=True)
        case "remove":
            return Ask("target", seats, tuple(parts.removable(hand)) or (NOTHING,), personal=True)
    return Ask("manual", state.seats, (DONE, *steps(state, "move"), *_by_hand(parts, state)))


def _by_hand(parts: FleetComponents, state: FleetState) -> Iterator[str]:
    """What the table may do for a manual card. Only the sizes of piles decide it."""
    for deck, mine in state.decks.items():
        possible = {
            "draw": mine.draw or mine.discard,
            "discard": mine.hand,
            "remove": mine.hand,
            "gain": any(state.supply.values()),
            "extra": mine.tokens + mine.spent < MOST_ACTIONS and state.phase != "cleanup",
        }
        yield from (f"{verb}:{deck}" for verb in _BY_HAND if possible[verb])
        yield from (
            f"take:{deck}:{key}" for key in parts.disadvantages if left_in_pile(parts, state, key) != 0
        )
    if state.sealed:
        yield "open"


def choose(move: FleetMove, task: Task, choice: Choice) -> None:
    move.change(waiting=None)
    move.card = task.card
    picked, deck = choice[0], task.deck or ""
    match task.effect.verb:
        case "choose":
            label, effects = move.parts.card_effects[task.card].options[int(picked) - 1]
            move.emit("chose", option=label)
            move.then(effects, task.card, task.deck)
        case "judge":
            judge(move, task.card, met=picked == "met")
        case "move_any":
            move.shift(picked, task.effect.by)
        case "one_deck":
            hand_on(move, task, picked)
        case "gain_any":
            move.gain_colour(deck, picked)
        case "discard":
            move.discard(deck, choice)
        case "remove" if picked == NOTHING:
            move.emit_for(deck, "removed_nothing")
            move.disclosed |= move.state.realistic
        case "remove":
            move.remove(deck, picked)
        case "manual" if picked != DONE:
            move.tasks[:0] = [_manual_step(picked, task.card), task]


def _manual_step(option: str, card: str) -> Task:
    match option.split(":"):
        case ["move", track, by]:
            return Task(FleetEffect("move", track, int(by)), card)
        case ["take", deck, key]:
            return Task(FleetEffect("gain_card", key), card, deck)
        case [verb, deck]:
            return Task(_BY_HAND[verb], card, deck)
    return Task(FleetEffect("open"), card)
