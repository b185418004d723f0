"""The phrases on Crisis cards."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from tablebox_game.calypso.terms import CONDITIONS
from tablebox_game.phrases import Grammar, one_of, split


class Who(NamedTuple):
    """A blank that stands for players."""

    kind: str
    most: int = 0  # how many are chosen or drawn; 0 where the table already shows who is meant
    condition: str = ""

    @property
    def chosen(self) -> bool:
        return self.kind in ("chosen", "anyone")


SELF = Who("self")
ONE = {
    **{kind: Who(kind) for kind in ("self", "left", "right", "them")},
    **{kind: Who(kind, 1) for kind in ("chosen", "anyone", "random")},
}
PAIR = {
    "neighbours": Who("neighbours"),
    "neighbors": Who("neighbours"),
    **{f"2 {kind}": Who(kind, 2) for kind in ("chosen", "anyone", "random")},
}
WHO = {
    **ONE,
    **PAIR,
    **{f"3 {kind}": Who(kind, 3) for kind in ("chosen", "anyone", "random")},
    "everyone": Who("everyone"),
    "others": Who("others"),
    **{f"everyone {condition}": Who("holders", condition=condition) for condition in CONDITIONS},
}

# These give a private result to the players in their last blank.
PRIVATE = ("check", "look", "scan", "compare", "spare")
# These take one player in each blank.
BETWEEN_TWO = ("move", "trade", "swap", "pass")


class CalypsoEffect(NamedTuple):
    verb: str
    condition: str = ""
    blanks: tuple[Who, ...] = ()

    def purpose(self, blank: int) -> str:
        """What a player in this blank is in for."""
        if self.verb in PRIVATE and blank == len(self.blanks) - 1:
            return "tell"
        if self.verb == "move":
            return ("lift", "give")[blank]
        if self.verb == "pass":
            return ("discard", "receive")[blank]
        return self.verb


def _on_players(verb: str, *implied: Who) -> Callable[..., CalypsoEffect]:
    return lambda *blanks: CalypsoEffect(verb, "", (*(WHO[blank] for blank in blanks), *implied))


def _on_condition(verb: str) -> Callable[..., CalypsoEffect]:
    return lambda condition, *blanks: CalypsoEffect(verb, condition, tuple(WHO[blank] for blank in blanks))


GRAMMAR = Grammar[CalypsoEffect](
    {
        "give {condition} to {who}": _on_condition("give"),
        "lift {condition} from {who}": _on_condition("lift"),
        "lift everything from {who}": _on_players("clear"),
        "move {condition} from {one} to {one}": _on_condition("move"),
        "swap conditions of {one} and {one}": _on_players("trade"),
        "check {who}": _on_players("check", SELF),
        "check {who} for {who}": _on_players("check"),
        "look at {who}": _on_players("look", SELF),
        "look at {who} for {who}": _on_players("look"),
        "look at spare": _on_players("spare", SELF),
        "look at spare for {who}": _on_players("spare"),
        "scan {who}": _on_players("scan", SELF),
        "scan {who} for {who}": _on_players("scan"),
        "compare {pair}": _on_players("compare", SELF),
        "compare {pair} for {who}": _on_players("compare"),
        "swap allegiances of {one} and {one}": _on_players("swap"),
        "deal crisis to {who}": _on_players("deal"),
        "discard crisis of {who}": _on_players("discard"),
        "move crisis from {one} to {one}": _on_players("pass"),
        "manual": _on_players("manual"),
        "nothing": _on_players("nothing"),
    },
    condition=one_of(*CONDITIONS),
    who=one_of(*WHO),
    one=one_of(*ONE),
    pair=one_of(*PAIR),
)


@lru_cache(maxsize=512)
def read_effects(text: str) -> tuple[CalypsoEffect, ...]:
    return GRAMMAR.parse_all(text)


def without_results(text: str) -> str:
    """The same phrases, with `nothing` for each one that gives a private result."""
    return "; ".join("nothing" if GRAMMAR.parse(one).verb in PRIVATE else one.strip() for one in split(text))
