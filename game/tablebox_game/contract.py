"""What a game must provide. The Table, the simulator and the shared tests know no more than this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct

from tablebox_game.cards import Entry, Face, Flaw, Pack
from tablebox_game.chance import Chance
from tablebox_game.errors import Clash, Illegal
from tablebox_game.shown import Public, Question, Secret, Section, Setting
from tablebox_game.words import Catalogue, Words

SeatId = str
Choice = tuple[str, ...]


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The start options that every game has. Each game adds its own."""

    cards: Literal["pack", "table"] = "pack"
    pack: str | None = None
    seats: tuple[SeatId, ...] | None = None


class Ask(Struct, frozen=True):
    """A decision and its legal options. No two that are open share both `kind` and `seats`.

    The Table gives it an id, which lasts until it is answered or stops being equal to itself.
    """

    kind: str
    seats: tuple[SeatId, ...]  # any one of them answers; with none, the box does
    options: tuple[str, ...]
    pick: int = 1
    personal: bool = False  # a ballot, say: the box offers it only for a seat that has no phone
    confirm: bool = False  # from a phone, it waits for ok on the box
    serial: int = 0  # tells a repeat, such as a second vote, from the first

    def check(self, choice: Choice) -> None:
        if len(choice) != self.pick or len(set(choice)) != self.pick:
            wanted = "one option" if self.pick == 1 else f"{self.pick} different options"
            raise Illegal("wrong_count", f"Choose exactly {wanted}.")
        for option in choice:
            if option not in self.options:
                raise Illegal("not_an_option", f'"{option[:40]}" is not one of the options.')


class Event(Struct, frozen=True):
    """Something that everyone saw happen. `kind` is its key in the catalogue.

    A value named `card` holds the name of a card that took effect, and simulations count those.
    """

    kind: str
    values: Mapping[str, Any] = {}


StateT = TypeVar("StateT", bound=Struct)
OptionsT = TypeVar("OptionsT", bound=Options)
PublicT = TypeVar("PublicT", bound=Public)
SecretT = TypeVar("SecretT", bound=Secret)


class Step(Struct, Generic[StateT], frozen=True):
    state: StateT
    events: tuple[Event, ...] = ()
    disclosed: bool = False  # somebody learned something, so undoing it needs the table's consent


class Outcome(Struct, frozen=True, kw_only=True):
    winner: str  # "crew" is the side whose win rate is reported
    reason: str  # a short cause, by which simulations group their endings
    verdict: Event  # who won and why, for the list of past games
    medals: Mapping[SeatId, int] = {}


class Progress(Struct, frozen=True):
    """How far a game has come, in its own turns or rounds, and the public numbers worth plotting."""

    turn: int
    gauges: Mapping[str, int]


class Sight(Generic[PublicT, SecretT]):
    """All that a bot may know: one seat's view, built only if the bot looks."""

    def __init__(self, game: "Game[Any, Any, PublicT, SecretT]", state: Struct, seat: SeatId) -> None:
        self.seat = seat
        self._public: Callable[[], PublicT] = lambda: game.public(state, Words(game.catalogue))
        self._secret: Callable[[], SecretT] = lambda: game.secret(state, seat, Words(game.catalogue))

    @cached_property
    def public(self) -> PublicT:
        return self._public()

    @cached_property
    def secret(self) -> SecretT:
        return self._secret()


Bot = Callable[[Sight[Any, Any], Ask, Random], Choice]


class Game(ABC, Generic[OptionsT, StateT, PublicT, SecretT]):
    """One game's rules, bound to one pack. Every method is pure, and states are frozen and JSON-ready."""

    name: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    players: ClassVar[range]
    turn_name: ClassVar[str]  # what `Progress.turn` counts
    options_type: ClassVar[type[Options]]
    state_type: ClassVar[type[Struct]]
    entry_types: ClassVar[tuple[type[Entry], ...]]
    catalogue: ClassVar[Catalogue]
    settings: ClassVar[tuple[Setting, ...]]
    bots: ClassVar[Mapping[str, Bot]]  # "good" and "random" at least
    veteran: ClassVar[Mapping[str, object]] = {}  # the options that make it hardest

    def __init__(self, pack: Pack) -> None:
        """`pack` has no flaws."""
        self.pack = pack

    # Packs

    @classmethod
    @abstractmethod
    def flaws(cls, pack: Pack) -> Iterator[Flaw]:
        """Every reason why the pack cannot be played to an end. Its fields have the right types."""

    @abstractmethod
    def face(self, entry: Entry) -> Face | None:
        """An entry as a card, or None if it is not one."""

    def fixed_faces(self) -> tuple[Face, ...]:
        """The cards that a printed game needs whatever the pack holds."""
        return ()

    @abstractmethod
    def guide(self, cards: Literal["pack", "table"]) -> tuple[Section, ...]:
        """How to play, the same for every reader."""

    # Rules

    @abstractmethod
    def deal(self, seats: tuple[SeatId, ...], options: OptionsT, chance: Chance) -> Step[StateT]:
        """Sets a game up, or raises a `Refusal`. Seats come in the order of the chairs."""

    @abstractmethod
    def asks(self, state: StateT) -> tuple[Ask, ...]:
        """What the game waits for. There is always something, unless it is over or in a pause."""

    def actions(self, state: StateT) -> tuple[Ask, ...]:
        """What the table may do and need not, such as closing a vote early. All of it is public."""
        return ()

    @abstractmethod
    def answer(self, state: StateT, ask: Ask, choice: Choice) -> Step[StateT]:
        """`ask` is one of the state's asks or actions, and `choice` has passed its check."""

    def move_track(self, state: StateT, track: str, by: int) -> Step[StateT]:
        raise Clash("no_tracks", "This game has no tracks that players move by hand.")

    def pause(self, state: StateT) -> float | None:
        """The seconds that must pass before `resume`. Meanwhile nobody is named as being waited for."""
        return None

    def resume(self, state: StateT) -> Step[StateT]:
        return Step(state)

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None: ...

    @abstractmethod
    def progress(self, state: StateT) -> Progress: ...

    def remembered(self, options: OptionsT) -> Mapping[str, object]:
        """The options that become the defaults for the next game with the same `cards`."""
        return {}

    # Views, each built by adding what its viewer may know

    @abstractmethod
    def public(self, state: StateT, words: Words) -> PublicT: ...

    @abstractmethod
    def secret(self, state: StateT, seat: SeatId, words: Words) -> SecretT:
        """`seat` is one of the players."""

    @abstractmethod
    def question(self, state: StateT, ask: Ask, words: Words) -> Question:
        """The ask in words, with its options in the same order."""


AnyGame = Game[Any, Any, Any, Any]
