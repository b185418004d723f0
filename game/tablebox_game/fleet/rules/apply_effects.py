"""What each effect does. One that needs a choice waits, and `choices` takes it from there."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from tablebox_game.fleet.effects import FleetEffect
from tablebox_game.fleet.limits import MOST_GOALS, MOST_LASTING
from tablebox_game.fleet.rules.board import all_met
from tablebox_game.fleet.rules.move import FleetMove
from tablebox_game.fleet.state import FleetEnding, Goal, Lasting, RoundEnd, Task
from tablebox_game.fleet.terms import DECKS, PARTNER


def resolve(move: FleetMove, task: Task) -> None:
    verb, move.card = task.effect.verb, task.card
    if verb == "move":  # by far the commonest
        move.shift(task.effect.what, task.effect.by)
    elif verb in _FOR_THE_TABLE:
        _FOR_THE_TABLE[verb](move, task)
    elif task.deck:
        _FOR_A_DECK[verb](move, task, task.deck)
    else:
        # Nobody plays an event or an envelope, so its "you" is each deck in turn.
        move.tasks[:0] = [Task(task.effect, task.card, deck) for deck in DECKS]


def is_for_a_deck(effect: FleetEffect) -> bool:
    return effect.verb in _FOR_A_DECK


def hand_on(move: FleetMove, task: Task, *decks: str | None) -> None:
    """Resolves the effect that this one holds next, once for each deck."""
    assert task.effect.then
    move.tasks[:0] = [Task(task.effect.then, task.card, deck) for deck in decks]


def judge(move: FleetMove, event: str, *, met: bool) -> None:
    does = move.parts.card_effects[event]
    move.state = replace(move.state, last_round=RoundEnd(move.state.round, event, met))
    move.emit("met" if met else "missed", name=does.name)
    move.then(does.success if met else does.failure, event)


def _discard(move: FleetMove, task: Task, deck: str) -> None:
    hand = move.state.decks[deck].hand
    if len(hand) > task.effect.by:
        move.wait(task)
    else:
        move.discard(deck, hand)


def _remove(move: FleetMove, task: Task, deck: str) -> None:
    # A hand of nothing but crew is asked too, since skipping it would tell the partner what it holds.
    if move.state.decks[deck].hand:
        move.wait(task)


def _gain_any(move: FleetMove, task: Task, _deck: str) -> None:
    if any(move.state.supply.values()):
        move.wait(task)


def _open(move: FleetMove, task: Task) -> None:
    state, number = move.state, task.effect.by
    key = move.parts.envelopes[number - 1] if number else next(iter(state.sealed), "")
    if key in state.sealed:
        sealed = tuple(other for other in state.sealed if other != key)
        move.state = replace(state, sealed=sealed, opened=(*state.opened, key))
        move.emit("envelope", card=move.parts.cards[key].name)
        move.disclosed = True
        move.begin(key)


def _queue(move: FleetMove, task: Task) -> None:
    state, key = move.state, task.effect.what
    if key not in state.queued:
        move.state = replace(state, event_deck=(key, *state.event_deck), queued=(*state.queued, key))
        move.emit("queued", name=move.parts.cards[key].name)


def _end(move: FleetMove, task: Task) -> None:
    move.end(FleetEnding(task.effect.what == "win", "card", move.parts.cards[task.card].name))


def _goal(move: FleetMove, task: Task) -> None:
    goal = Goal(task.card, task.effect.what == "win", task.effect.needs)
    if goal in move.state.goals:
        return
    if len(move.state.goals) >= MOST_GOALS:
        move.reach_limit("goals", MOST_GOALS)
        return
    move.change(goals=(*move.state.goals, goal))
    move.emit("new_win" if goal.wins else "new_loss", name=move.parts.cards[task.card].name)
    move.check()


def _if(move: FleetMove, task: Task) -> None:
    if all_met(move.parts, move.state, task.effect.needs):
        hand_on(move, task, task.deck)


def _last(move: FleetMove, task: Task, rounds: int | None) -> None:
    """The same card played again renews its lasting effect, and does not double it."""
    assert task.effect.then
    later = Task(task.effect.then, task.card, task.deck)
    others = [lasting for lasting in move.state.lasting if lasting.task != later]
    if len(others) >= MOST_LASTING:
        move.reach_limit("lasting", MOST_LASTING)
    else:
        move.change(lasting=(*others, Lasting(later, rounds)))


def _repeat(move: FleetMove, task: Task) -> None:
    _last(move, task, task.effect.by - 1 if task.effect.by else None)
    hand_on(move, task, task.deck)


_FOR_THE_TABLE: Mapping[str, Callable[[FleetMove, Task], None]] = {
    "widen": lambda move, task: move.widen(task.effect.what),
    "close": lambda move, task: move.close(task.effect.what, task.card),
    "disable": lambda move, task: move.switch(task.effect.what, on=False),
    "enable": lambda move, task: move.switch(task.effect.what, on=True),
    "each_deck": lambda move, task: hand_on(move, task, *DECKS),
    "next_round": lambda move, task: _last(move, task, 1),
    "repeat": _repeat,
    "open": _open,
    "queue": _queue,
    "end": _end,
    "goal": _goal,
    "if": _if,
    **dict.fromkeys(("move_any", "one_deck", "choose", "judge", "manual"), FleetMove.wait),
}

_FOR_A_DECK: Mapping[str, Callable[[FleetMove, Task, str], None]] = {
    "draw": lambda move, task, deck: move.draw(deck, task.effect.by),
    "discard_hand": lambda move, _, deck: move.discard(deck, move.state.decks[deck].hand),
    "gain_colour": lambda move, task, deck: move.gain_colour(deck, task.effect.what),
    "gain_card": lambda move, task, deck: move.gain_card(deck, task.effect.what),
    "actions": lambda move, task, deck: move.allow(deck, task.effect.by),
    "partner": lambda move, task, deck: hand_on(move, task, PARTNER[deck]),
    "discard": _discard,
    "remove": _remove,
    "gain_any": _gain_any,
}
