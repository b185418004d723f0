"""The shuttle leaves, Allegiances are shown, and a side wins."""

from tablebox_game.calypso.agendas import MANUAL, judge, read_goals
from tablebox_game.calypso.cards import Script
from tablebox_game.calypso.state import SABOTEURS, Move, Seats, State
from tablebox_game.contract import Event, Outcome, SeatId


def launch(move: Move, evacuees: Seats) -> None:
    move.change(evacuees=move.state.in_order(evacuees), awaiting="reveal", played=None)
    move.say("launched", seats=move.state.evacuees)


def reveal(move: Move, script: Script) -> None:
    move.change(awaiting="agenda", played=None)
    move.disclosed = True
    move.say("revealed")
    _judge_when_claimed(move, script)


def claim(move: Move, script: Script, seat: SeatId, succeeded: bool) -> None:
    role = move.state.roles[seat]
    move.change(claims={**move.state.claims, role: succeeded})
    move.say("claimed" if succeeded else "conceded", seat=seat, role=f"the.{role}")
    _judge_when_claimed(move, script)


def unclaimed(state: State, script: Script) -> Seats:
    """The Saboteurs who have still to say whether they met an agenda that the box cannot judge."""
    goals = script.goals(state.cards)
    return tuple(
        seat
        for seat in state.saboteurs
        if MANUAL in read_goals(goals[state.roles[seat]]) and state.roles[seat] not in state.claims
    )


def outcome(state: State) -> Outcome:
    saboteurs = state.saboteurs
    if state.achieved:
        roles = [role for role in SABOTEURS if any(state.roles[seat] == role for seat in state.achieved)]
        return Outcome(
            winner="saboteurs",
            # The Robot only ever follows, so it is no cause.
            reason=" and ".join(role for role in roles if role != "robot"),
            verdict=Event("saboteurs_won", {"roles": tuple(f"the.{role}" for role in roles)}),
            medals={seat: len(roles) if seat in saboteurs else 0 for seat in state.players},
        )
    if state.evacuees:
        medals = {seat: 0 if seat in saboteurs else len(saboteurs) for seat in state.players}
        return Outcome(winner="crew", reason="thwarted", verdict=Event("crew_won"), medals=medals)
    medals = dict.fromkeys(state.players, 0)
    return Outcome(winner="nobody", reason="no launch", verdict=Event("nobody_won"), medals=medals)


def _judge_when_claimed(move: Move, script: Script) -> None:
    if unclaimed(move.state, script):
        return
    move.change(achieved=judge(move.state, script.goals(move.state.cards)), awaiting="nothing")
    move.disclosed = True  # the recap tells everyone who knew what
    verdict = outcome(move.state).verdict
    move.say(verdict.kind, **verdict.values)
