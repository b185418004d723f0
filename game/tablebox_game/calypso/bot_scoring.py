"""How a bot scores each player's chance of being a Saboteur, from its own seat's view alone."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from tablebox_game.calypso.terms import SABOTEURS, Seats
from tablebox_game.calypso.views import CalypsoPublic, CalypsoSecret, Note
from tablebox_game.contract import SeatId


class Clue(NamedTuple):
    seats: Seats
    counts: tuple[int, ...]  # how many of them may be Saboteurs


def suspicions(seat: SeatId, public: CalypsoPublic, secret: CalypsoSecret) -> Mapping[SeatId, float]:
    """Each player's chance of being a Saboteur."""
    clues = [Clue((seat,), (int(secret.role in SABOTEURS),))]
    if public.ace:
        clues.append(Clue((public.ace,), (0,)))
    clues += [_clue(note) for note in reversed(secret.notes) if note.about]
    if secret.saw:
        spies = int("spy" in public.heroics and secret.role != "spy")
        clues.append(Clue(secret.saw, (len(secret.saw) - spies,)))
    return _weigh(public.players, public.saboteurs, tuple(clues))


def role_chances(
    seat: SeatId, public: CalypsoPublic, secret: CalypsoSecret, suspicion: Mapping[SeatId, float]
) -> Mapping[SeatId, Mapping[str, float]]:
    """Each player's chance of holding each Saboteur card."""
    known = {note.about[0]: note.finding for note in secret.notes if note.kind == "card"} | {
        seat: secret.role
    }
    spare = [note.finding for note in secret.notes if note.kind == "spare"]
    unplaced = [role for role in public.suspects if role not in (*known.values(), *spare)]
    chances: dict[SeatId, Mapping[str, float]] = {}
    for player in public.players:
        if player in known:
            chances[player] = {known[player]: 1} if known[player] in SABOTEURS else {}
            continue
        # Someone who was in the Conspiracy knows that only the Robot was not.
        roles = [role for role in unplaced if not secret.saw or (role != "robot") == (player in secret.saw)]
        chances[player] = {role: suspicion[player] / len(roles) for role in roles}
    return chances


def _clue(note: Note) -> Clue:
    if note.kind == "either":
        return Clue(note.about, tuple(range(1, len(note.about) + 1)) if note.finding == "yes" else (0,))
    if note.kind == "same":
        return Clue(note.about, (0, 2) if note.finding == "yes" else (1,))
    return Clue(note.about, (int(note.finding in ("saboteur", *SABOTEURS)),))


@lru_cache(maxsize=256)
def _weigh(players: Seats, saboteurs: int, clues: tuple[Clue, ...]) -> Mapping[SeatId, float]:
    """Clues come surest first. One that a swap of Allegiances has made impossible is dropped."""
    teams = list(combinations(players, saboteurs))
    for seats, counts in clues:
        teams = [team for team in teams if sum(seat in team for seat in seats) in counts] or teams
    return {seat: sum(seat in team for team in teams) / len(teams) for seat in players}
