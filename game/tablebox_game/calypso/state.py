"""A game of Calypso at one moment, as it is saved. Mappings are replaced, never changed."""

from collections.abc import Mapping

from msgspec import Struct

from tablebox_game.calypso.terms import (
    PHASES,
    SABOTEURS,
    Awaiting,
    Condition,
    NoteKind,
    NoteValue,
    Phase,
    Role,
    Saboteur,
    Seats,
)
from tablebox_game.chance import Chance
from tablebox_game.contract import SeatId
from tablebox_game.shown import Cards


class PrivateResult(Struct, frozen=True):
    """A private result. Only `finding` is secret: everyone saw who was told what about whom."""

    kind: NoteKind
    about: Seats
    finding: NoteValue
    turn: int
    mark: int = 0  # `CalypsoState.told` as it then stood


class Entering(Struct, frozen=True):
    """An effect that is being entered by hand, and the players named for it so far."""

    name: str  # a key of the phrases in `rules.by_hand`
    filled: tuple[Seats, ...] = ()
    named: Seats = ()  # for the present blank, where it takes several


class Played(Struct, frozen=True):
    """A face-up Crisis card, and how far it has been resolved."""

    name: str
    player: SeatId
    option: str = ""  # empty while the card's own effect is resolved
    done: int = 0  # how many phrases of that effect are behind us
    filled: tuple[Seats, ...] = ()  # the present phrase's blanks, so far
    them: Seats = ()


class CalypsoState(Struct, frozen=True, kw_only=True):
    """All of one game, secrets included. Nothing outside the engine sees it: `present` builds the views."""

    players: Seats
    cards: Cards
    heroics: tuple[Role, ...]

    # Secret. Nothing public may depend on these before the rules show them.
    chance: Chance
    roles: Mapping[SeatId, Role]
    spare: Saboteur
    open_eyed: Seats  # as it stood at the Conspiracy
    crises: Mapping[SeatId, tuple[str, ...]]  # face down; a real card has an empty name
    deck: tuple[str, ...]  # undealt Crises: no more than there are players, so Act 2 always ends
    notes: Mapping[SeatId, tuple[PrivateResult, ...]] = {}
    ballots: Mapping[SeatId, SeatId] = {}  # of the open vote; who has cast one is public

    awaiting: Awaiting = "ready"
    look_seconds: float = 0  # 0 once they have passed
    ready: Seats = ()
    ace: SeatId | None = None

    turn: int = 0
    acting: SeatId | None = None
    played: Played | None = None
    entering: Entering | None = None
    told: int = 0  # a checksum of who was told about whom so far, and of no finding
    conditions: Mapping[SeatId, tuple[Condition, ...]]

    vote: int = 0
    counted: Mapping[SeatId, SeatId] = {}  # the ballots of the last vote that closed
    tied: Seats = ()
    tiebreaks: Mapping[SeatId, SeatId] = {}
    captain: SeatId | None = None
    evacuees: Seats = ()

    claims: Mapping[str, bool] = {}  # by role, for agendas that only the table can judge
    achieved: Seats = ()

    @property
    def phase(self) -> Phase:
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
