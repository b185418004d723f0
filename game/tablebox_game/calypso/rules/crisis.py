"""Act 2: each player turns a Crisis over and resolves it."""

from typing import Any

from msgspec.structs import replace

from tablebox_game.calypso.components import CalypsoComponents
from tablebox_game.calypso.effects import CalypsoEffect, read_effects
from tablebox_game.calypso.rules import apply_effects, by_hand, election, targets
from tablebox_game.calypso.rules.move import CalypsoMove
from tablebox_game.calypso.state import CalypsoState, Played
from tablebox_game.calypso.terms import Seats
from tablebox_game.contract import Ask, SeatId


def ask(parts: CalypsoComponents, state: CalypsoState) -> Ask:
    """What the acting player must decide."""
    pick = 1
    match state.awaiting:
        case "turn_over":
            options: tuple[str, ...] = ("turn_over",)
        case "option":
            options = workable(parts, state)
        case "target":
            effect, filled = present_effect(parts, state), state.card.filled
            options = targets.pool(state, effect, filled)
            pick = min(effect.blanks[len(filled)].most, len(options))
        case "resolve":
            return by_hand.ask(state)
        case _:
            options = _yet_to_play(state)
    return Ask(state.awaiting, (state.actor,), options, pick, serial=state.turn)


def begin_turn(move: CalypsoMove, seat: SeatId) -> None:
    real = move.state.cards == "table"
    move.change(acting=seat, turn=move.state.turn + 1, awaiting="resolve" if real else "turn_over")
    move.emit("turn_began", seat=seat)


def turn_over(move: CalypsoMove) -> None:
    seat = move.state.actor
    name = apply_effects.take_crisis(move, seat)
    move.change(played=Played(name, seat))
    move.disclosed = True
    move.emit("turned_over", seat=seat, card=name)
    _resolve(move)


def take_option(move: CalypsoMove, option: str) -> None:
    _advance(move, option=option, done=0)
    label = move.parts.crises[move.state.card.name].options[option].label
    move.emit("option_taken", seat=move.state.actor, label=label)
    _resolve(move)


def take_targets(move: CalypsoMove, seats: Seats) -> None:
    _advance(move, filled=(*move.state.card.filled, move.state.in_order(seats)))
    _resolve(move)


def resolve_by_hand(move: CalypsoMove, option: str) -> None:
    if option != "done":
        by_hand.enter(move, option)
    elif move.state.cards == "table":
        apply_effects.take_crisis(move, move.state.actor)
        move.emit("resolved", seat=move.state.actor)
        _end_turn(move)
    else:
        _advance(move, done=move.state.card.done + 1)
        _resolve(move)


def present_effect(parts: CalypsoComponents, state: CalypsoState) -> CalypsoEffect:
    return _effects(parts, state)[state.card.done]


def workable(parts: CalypsoComponents, state: CalypsoState) -> tuple[str, ...]:
    """The options of which some part can be carried out."""
    return tuple(
        number
        for number, branch in parts.crises[state.card.name].options.items()
        if _any_can_act(state, read_effects(branch.effect))
    )


def _any_can_act(state: CalypsoState, effects: tuple[CalypsoEffect, ...]) -> bool:
    for effect in effects:
        if targets.can_act(state, effect):
            return True
        if any(who.most for who in effect.blanks):  # it would pick nobody, so "them" would be nobody
            state = replace(state, played=replace(state.card, them=()))
    return False


def _effects(parts: CalypsoComponents, state: CalypsoState) -> tuple[CalypsoEffect, ...]:
    card, option = parts.crises[state.card.name], state.card.option
    return read_effects(card.options[option].effect if option else card.effect)


def _advance(move: CalypsoMove, **fields: Any) -> None:
    move.change(played=replace(move.state.card, **fields))


def _resolve(move: CalypsoMove) -> None:
    """Carries the card out until it needs a decision or is finished."""
    for effect in _effects(move.parts, move.state)[move.state.card.done :]:
        if awaiting := _try(move, effect):
            move.change(awaiting=awaiting)
            return
    card = move.state.card
    if not card.option and move.parts.crises[card.name].options:
        if workable(move.parts, move.state):
            move.change(awaiting="option")
            return
        move.emit("no_option")
    _end_turn(move)


def _try(move: CalypsoMove, effect: CalypsoEffect) -> str:
    """Carries one phrase out, or names the prompt that it waits on."""
    if effect.verb == "manual":
        return "resolve"
    filled = move.state.card.filled
    possible = targets.can_act(move.state, effect)
    for who in effect.blanks[len(filled) :]:
        seats = targets.pool(move.state, effect, filled) if possible else ()
        if seats and who.chosen:
            _advance(move, filled=filled)
            return "target"
        if len(seats) > who.most > 0:
            seats = move.state.in_order(tuple(move.generator().sample(seats, who.most)))
        filled = (*filled, seats)
    if not all(filled):
        move.emit("no_target")
    elif filled:
        apply_effects.carry_out(move, effect, filled)
    card = move.state.card
    picked = [seats for who, seats in zip(effect.blanks, filled, strict=True) if who.most]
    _advance(move, done=card.done + 1, filled=(), them=picked[-1] if picked else card.them)
    return ""


def _end_turn(move: CalypsoMove) -> None:
    state = move.state
    waiting = _yet_to_play(state)
    if len(waiting) > 1:
        move.change(awaiting="next")
    elif waiting:
        begin_turn(move, waiting[0])
    elif state.crises[state.actor]:
        begin_turn(move, state.actor)
    else:
        move.change(acting=None)
        election.begin(move)


def _yet_to_play(state: CalypsoState) -> Seats:
    return tuple(seat for seat in state.players if state.crises[seat] and seat != state.acting)
