"""A game of Calypso as it is saved, and a move in the making."""

from collections.abc import Mapping
from random import Random
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablebox_game.chance import Chance
from tablebox_game.contract import Event, Options, SeatId, Step

PLAYERS = range(6, 13)
CONDITIONS = ("crazy", "demoted", "injured", "trusted")
SABOTEURS = ("alien", "mutant", "pirate", "robot")
ROBOT_FROM = 9
EVACUEES = 2
LOOK_SECONDS = 10

# Each prompt that the game can wait on, and the phase that it belongs to.
PHASES = {
    "ready": "conspiracy",
    **dict.fromkeys(("first", "turn_over", "option", "target", "resolve", "next"), "crisis"),
    **dict.fromkeys(("vote", "tiebreak", "deadlock"), "vote"),
    "evacuees": "evacuate",
    "reveal": "reveal",
    "agenda": "reveal",
    "nothing": "over",
}

Seats = tuple[SeatId, ...]


class CalypsoOptions(Options, frozen=True, kw_only=True):
    ace: bool = False
    spy: bool = False
    look_seconds: Annotated[float, Meta(ge=0, le=600)] = LOOK_SECONDS


class Finding(Struct, frozen=True):
    """A private result. Only `finding` is secret: everyone saw who was told what about whom."""

    kind: str
    about: Seats
    finding: str
    turn: int


class Played(Struct, frozen=True):
    """A face-up Crisis card, and how far it has been resolved."""

    name: str
    player: SeatId
    option: str = ""  # empty while the card's own effect is resolved
    done: int = 0  # how many phrases of that effect are behind us
    filled: tuple[Seats, ...] = ()  # the present phrase's blanks, so far
    them: Seats = ()


class State(Struct, frozen=True, kw_only=True):
    players: Seats
    cards: Literal["pack", "table"]
    heroics: tuple[str, ...]

    # Secret. Nothing public may depend on these before the rules show them.
    chance: Chance
    roles: Mapping[SeatId, str]
    spare: str
    open_eyed: Seats  # as it stood at the Conspiracy
    crises: Mapping[SeatId, tuple[str, ...]]  # face down; a real card has an empty name
    deck: tuple[str, ...]  # undealt Crises: no more than there are players, so Act 2 always ends
    notes: Mapping[SeatId, tuple[Finding, ...]] = {}
    ballots: Mapping[SeatId, SeatId] = {}  # of the open vote; who has cast one is public

    awaiting: str = "ready"  # a key of PHASES
    look_seconds: float = 0  # 0 once they have passed
    ready: Seats = ()
    ace: SeatId | None = None

    turn: int = 0
    acting: SeatId | None = None
    played: Played | None = None
    conditions: Mapping[SeatId, tuple[str, ...]]

    vote: int = 0
    counted: Mapping[SeatId, SeatId] = {}  # the ballots of the last vote that closed
    tied: Seats = ()
    tiebreaks: Mapping[SeatId, SeatId] = {}
    captain: SeatId | None = None
    evacuees: Seats = ()

    claims: Mapping[str, bool] = {}  # by role, for agendas that only the table can judge
    achieved: Seats = ()

    @property
    def phase(self) -> str:
        return PHASES[self.awaiting]

    @property
    def actor(self) -> SeatId:
        assert self.acting is not None
        return self.acting

    @property
    def card(self) -> Played:
        assert self.played is not None
        return self.played

    @property
    def saboteurs(self) -> Seats:
        return tuple(seat for seat in self.players if self.roles[seat] in SABOTEURS)

    def holding(self, condition: str) -> Seats:
        return tuple(seat for seat in self.players if condition in self.conditions[seat])

    def lacking(self, condition: str) -> Seats:
        return tuple(seat for seat in self.players if condition not in self.conditions[seat])

    def in_order(self, seats: Seats) -> Seats:
        return tuple(seat for seat in self.players if seat in seats)


def suspects(players: int) -> tuple[str, ...]:
    """The Saboteur cards that are shuffled at this size. All but one are dealt."""
    return SABOTEURS if players >= ROBOT_FROM else SABOTEURS[:-1]


class Move:
    """Gathers what one answer changes and says."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.disclosed = False
        self._events: list[Event] = []

    def change(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def say(self, kind: str, /, **values: Any) -> None:
        self._events.append(Event(kind, values))

    def generator(self) -> Random:
        """For a draw whose result somebody will see."""
        generator, rest = self.state.chance.generator()
        self.change(chance=rest)
        self.disclosed = True
        return generator

    def step(self) -> Step[State]:
        return Step(self.state, tuple(self._events), self.disclosed)
