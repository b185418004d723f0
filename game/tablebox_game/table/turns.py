"""Who sits out when more are seated than a game takes."""

from tablebox_game.contract import SeatId
from tablebox_game.table.state import TableState


def sat_out(state: TableState) -> tuple[SeatId, ...]:
    """Those who have missed a game tonight, counting the one on the table. The latest come last."""
    seated, active = [seat.id for seat in state.party.seats], state.active
    # A game that one can play alone is no game for the whole table.
    players = active.match.names if active and active.game.players[0] > 1 else {}
    missing = [seat for seat in seated if players and seat not in players]
    return (*(seat for seat in state.party.sat_out if seat in seated and seat not in missing), *missing)


def next_to_sit_out(state: TableState) -> list[SeatId]:
    """Every seat: bots, then those who have not sat out, from the last chair, then the longest ago."""
    place = {seat: number for number, seat in enumerate(sat_out(state))}
    from_last_chair = reversed(state.party.seats)
    order = sorted(from_last_chair, key=lambda seat: (seat.kind != "bot", place.get(seat.id, -1)))
    return [seat.id for seat in order]
