"""The shapes in which any game shows itself to people. Phones and OLEDs draw them and add no rule."""

from typing import Literal

from msgspec import Struct

Cards = Literal["pack", "table"]  # dealt by the box, or real ones that the table holds


class Public(Struct, frozen=True, kw_only=True):
    """What everyone may know. Each game adds its own fields."""

    name: str
    phase: str
    players: tuple[str, ...]
    cards: Cards
    status: str  # one sentence: what is happening now


class Secret(Struct, frozen=True, kw_only=True):
    """What one seat may know. Each game adds its own fields; these two say the same in words."""

    title: str
    lines: tuple[str, ...]


class Option(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    detail: str = ""
    group: str = ""  # a heading, where the list is long
    warning: str = ""  # screens ask first, with this sentence
    private: bool = False  # that it is on offer tells a secret, so only its own seat sees it


class Closed(Struct, frozen=True):
    """A choice that a player may look for and not find, and why."""

    label: str
    reason: str


class Question(Struct, frozen=True, kw_only=True):
    """An ask in words. Only its `private` options and `closed` may depend on a secret."""

    text: str
    help: str
    options: tuple[Option, ...]
    closed: tuple[Closed, ...] = ()


class Value(Struct, frozen=True):
    value: bool | int | str
    label: str


class Setting(Struct, frozen=True, kw_only=True):
    """One start option, for a form or a menu. A dotted key is a nested one: "board.war.top"."""

    key: str
    label: str
    help: str
    values: tuple[Value, ...]
    default: bool | int | str
    cards: Cards | None = None  # offered only with this way to play
    least_players: int = 0
    group: str = ""  # rarely changed settings fold away under this heading


class Section(Struct, frozen=True):
    """A part of a game's guide. Every game has "intro" (a minute's read), "rules" and "rulings"."""

    id: str
    title: str
    lines: tuple[str, ...]


YES_OR_NO = (Value(False, "No"), Value(True, "Yes"))
