"""What can be read off the board: limits, requirements and endings. All of it is public."""

from collections.abc import Iterable

from tablebox_game.fleet.components import Components
from tablebox_game.fleet.effects import Need
from tablebox_game.fleet.state import Ending, State
from tablebox_game.fleet.terms import BOTTOM, EXHAUSTION, LOSSES, WAR_WIN


def limit(state: State, space: str) -> int | None:
    """How often a space may be taken this round: by each deck for a redraw, and otherwise by the team."""
    if space == "play":
        return None
    usual = 2 if space == "effort" and not state.solo else 1
    return usual + state.widened.get(space, 0)


def barred(parts: Components, state: State, deck: str) -> dict[str, str]:
    """The spaces that a deck may not take whatever its hand holds, each with the catalogue's key for why."""
    why = {}
    if state.cards == "pack":
        if not any(state.supply.values()):
            why["gain"] = "no_supply"
        if left_in_pile(parts, state, EXHAUSTION) == 0:
            why["effort"] = "no_exhaustion"
    for space, by_the_team in state.used.items():
        used = state.decks[deck].redraws if space == "redraw" else by_the_team
        if (most := limit(state, space)) and used >= most:
            why[space] = "full"
    for space in state.closed:
        why[space] = "closed"
    return why


def left_in_pile(parts: Components, state: State, key: str) -> int | None:
    stock = parts.stock[key]
    return None if stock is None else stock - len(state.issued.get(key, ()))


def measure(parts: Components, state: State, need: Need) -> int:
    match need.measure:
        case "track":
            return state.tracks[need.what]
        case "rise":
            return state.tracks[need.what] - state.opening[need.what]
        case "used":
            return state.used.get(need.what, 0)
        case "cards":
            return len(state.played)
    colours: list[str] = [parts.skill(copy).colour for copy in state.played]
    return len(set(colours)) if need.measure == "colours" else colours.count(need.what)


def all_met(parts: Components, state: State, needs: Iterable[Need]) -> bool:
    return all(need.holds(measure(parts, state, need)) for need in needs)


def ending_reached(parts: Components, state: State) -> Ending | None:
    """Losses are looked for first, since a win and a loss at the very same moment is a loss."""
    for track, loss in LOSSES.items():
        if state.tracks[track] <= BOTTOM[track] and loss not in state.disabled:
            return Ending(False, loss)
    if state.goals and (met := [goal for goal in state.goals if all_met(parts, state, goal.needs)]):
        goal = min(met, key=lambda goal: goal.wins)
        return Ending(goal.wins, "card", parts.cards[goal.card].name)
    if state.tracks["war"] >= state.tops["war"] and WAR_WIN not in state.disabled:
        return Ending(True, WAR_WIN)
    return None
