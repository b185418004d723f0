"""The phrases of a Saboteur's agenda, and how they are judged."""

from collections.abc import Mapping
from functools import lru_cache
from graphlib import TopologicalSorter
from typing import NamedTuple

from tablebox_game.calypso.state import CONDITIONS, EVACUEES, PLAYERS, SABOTEURS, Seats, State
from tablebox_game.contract import SeatId
from tablebox_game.phrases import Grammar, number, one_of

# What the rulebook says of each agenda. The Robot's own rule needs no phrase.
RULEBOOK: Mapping[str, str] = {"alien": "in shuttle", "mutant": "manual", "pirate": "manual", "robot": ""}


class Goal(NamedTuple):
    test: str
    wanted: bool = True
    word: str = ""  # a Condition or a role
    least: int = 1


MANUAL = Goal("manual")

GRAMMAR = Grammar[Goal](
    {
        "in shuttle": lambda: Goal("aboard"),
        "not in shuttle": lambda: Goal("aboard", False),
        "is captain": lambda: Goal("captain"),
        "is not captain": lambda: Goal("captain", False),
        "is {condition}": lambda condition: Goal("holds", True, condition),
        "is not {condition}": lambda condition: Goal("holds", False, condition),
        "has {few} conditions": lambda least: Goal("collects", least=least),
        "has no conditions": lambda: Goal("collects", False),
        "captain is {condition}": lambda condition: Goal("captain_holds", True, condition),
        "captain is not {condition}": lambda condition: Goal("captain_holds", False, condition),
        "captain is saboteur": lambda: Goal("mutiny"),
        "captain is loyal": lambda: Goal("mutiny", False),
        "{seats} saboteurs in shuttle": lambda least: Goal("stowaways", least=least),
        "no saboteurs in shuttle": lambda: Goal("stowaways", False),
        "{many} players are {condition}": lambda least, condition: Goal("outbreak", True, condition, least),
        "nobody is {condition}": lambda condition: Goal("outbreak", False, condition),
        "shuttle launches": lambda: Goal("launch"),
        "shuttle stays": lambda: Goal("launch", False),
        "{role} succeeds": lambda role: Goal("ally", True, role),
        "{role} fails": lambda role: Goal("ally", False, role),
        "manual": lambda: MANUAL,
    },
    condition=one_of(*CONDITIONS),
    role=one_of(*SABOTEURS),
    few=number(1, len(CONDITIONS)),
    seats=number(1, EVACUEES),
    many=number(1, PLAYERS[-1]),
)


@lru_cache(maxsize=64)
def read_goals(text: str) -> tuple[Goal, ...]:
    return GRAMMAR.parse_all(text)


def judging_order(goals: Mapping[str, tuple[Goal, ...]]) -> tuple[str, ...]:
    """Each role after those that it depends on. Raises `CycleError` if there is no such order."""
    needs = {role: [goal.word for goal in goals.get(role, ()) if goal.test == "ally"] for role in SABOTEURS}
    needs["robot"] += [role for role in SABOTEURS if role != "robot"]
    return tuple(TopologicalSorter(needs).static_order())


def judge(state: State, phrases: Mapping[str, str]) -> Seats:
    """The Saboteurs who succeeded."""
    goals = {role: read_goals(text) for role, text in phrases.items()}
    holders = {state.roles[seat]: seat for seat in state.saboteurs}
    succeeded: list[str] = []
    for role in judging_order(goals):
        if role not in holders or (role == "robot" and not succeeded):
            continue
        if all(_holds(goal, state, holders[role], succeeded) == goal.wanted for goal in goals[role]):
            succeeded.append(role)
    return state.in_order(tuple(holders[role] for role in succeeded))


def _holds(goal: Goal, state: State, seat: SeatId, succeeded: list[str]) -> bool:
    return {
        "aboard": seat in state.evacuees,
        "captain": seat == state.captain,
        "holds": goal.word in state.conditions[seat],
        "collects": len(state.conditions[seat]) >= goal.least,
        "captain_holds": state.captain in state.holding(goal.word),
        "mutiny": state.captain in state.saboteurs,
        "stowaways": sum(evacuee in state.saboteurs for evacuee in state.evacuees) >= goal.least,
        "outbreak": len(state.holding(goal.word)) >= goal.least,
        "launch": bool(state.evacuees),
        "ally": goal.word in succeeded,
        "manual": state.claims.get(state.roles[seat], False),
    }[goal.test]
