"""The phrases on Space Fleet's cards, and the effects and requirements that they stand for."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from tablebox_game.fleet.terms import ADVANCED, BOTTOM, COLOURS, ENDINGS, HIGHEST_TOP, SPACES, TRACKS
from tablebox_game.phrases import TEXT, Grammar, PhraseError, Slot, nested, number, one_of, split, tidy

MANUAL = "manual"


class Need(Struct, frozen=True, omit_defaults=True):
    """A public number and its bound: at least `want`, or with `most`, no more than that."""

    measure: str
    what: str
    want: int
    most: bool = False

    def holds(self, have: int) -> bool:
        return have <= self.want if self.most else have >= self.want


class Effect(Struct, frozen=True, omit_defaults=True):
    """Saves hold the effects that are still to resolve, so a verb keeps its meaning for ever."""

    verb: str
    what: str = ""
    by: int = 0
    then: "Effect | None" = None
    needs: tuple[Need, ...] = ()


def key_of(name: str) -> str:
    """A card's name as phrases and saves refer to it, less the marks that would end a phrase."""
    return re.sub("[ :;.]+", "-", tidy(name)).strip("-")


def within(effects: Iterable[Effect]) -> Iterator[Effect]:
    """The effects, and every effect that they hold."""
    for effect in effects:
        yield effect
        if effect.then:
            yield from within([effect.then])


def need_phrases(text: str) -> list[str]:
    return [part for phrase in split(text) for part in split(tidy(phrase).replace(" and ", ";"))]


def parse_needs(text: str) -> tuple[Need, ...]:
    return tuple(map(NEEDS.parse, need_phrases(text)))


def _later(verb: str, then: Effect, rounds: int = 0) -> Effect:
    if any(inner.verb in ("repeat", "next_round") for inner in within([then])):
        raise PhraseError("One lasting effect cannot hold another, as they would pile up without end.")
    return Effect(verb, by=rounds, then=then)


_COUNT = number(1, 9)

NEEDS: Grammar[Need] = Grammar(
    {
        "{count} {colour} played": lambda count, colour: Need("played", colour, count),
        "no {colour} played": lambda colour: Need("played", colour, 0, most=True),
        "{count} {cards} played": lambda count, _: Need("cards", "", count),
        "{count} colours played": lambda count: Need("colours", "", count),
        "{track} at least {value}": lambda track, value: Need("track", track, value),
        "{track} at most {value}": lambda track, value: Need("track", track, value, most=True),
        "{track} up {count}": lambda track, count: Need("rise", track, count),
        "{space} used": lambda space: Need("used", space, 1),
        "no {space} used": lambda space: Need("used", space, 0, most=True),
    },
    count=_COUNT,
    cards=one_of("card", "cards"),
    colour=one_of(*COLOURS),
    track=one_of(*TRACKS),
    space=one_of(*SPACES),
    value=number(min(BOTTOM.values()), HIGHEST_TOP),
)

EFFECTS: Grammar[Effect] = Grammar(
    {
        "{track} {steps}": lambda track, steps: Effect("move", track, steps),
        "any track {steps}": lambda steps: Effect("move_any", by=steps),
        "draw {count}": lambda count: Effect("draw", by=count),
        "discard {count}": lambda count: Effect("discard", by=count),
        "discard hand": lambda: Effect("discard_hand"),
        "remove a card": lambda: Effect("remove"),
        "gain a skill": lambda: Effect("gain_any"),
        "gain a {colour} skill": lambda colour: Effect("gain_colour", colour),
        "gain {card}": lambda card: Effect("gain_card", key_of(card)),
        "extra action": lambda: Effect("actions", by=1),
        "lose an action": lambda: Effect("actions", by=-1),
        "extra {space}": lambda space: Effect("widen", space),
        "close {space}": lambda space: Effect("close", space),
        "open the envelope": lambda: Effect("open"),
        "open envelope {count}": lambda count: Effect("open", by=count),
        "queue {card}": lambda card: Effect("queue", key_of(card)),
        "win": lambda: Effect("end", "win"),
        "lose": lambda: Effect("end", "lose"),
        "win when {needs}": lambda needs: Effect("goal", "win", needs=needs),
        "lose when {needs}": lambda needs: Effect("goal", "lose", needs=needs),
        "disable {ending}": lambda ending: Effect("disable", ending),
        "enable {ending}": lambda ending: Effect("enable", ending),
        "if {needs}: {effect}": lambda needs, then: Effect("if", then=then, needs=needs),
        "partner: {effect}": lambda then: Effect("partner", then=then),
        "each deck: {effect}": lambda then: Effect("each_deck", then=then),
        "one deck: {effect}": lambda then: Effect("one_deck", then=then),
        "next round: {effect}": lambda then: _later("next_round", then),
        "for {rounds} rounds: {effect}": lambda rounds, then: _later("repeat", then, rounds),
        "every round: {effect}": lambda then: _later("repeat", then),
        MANUAL: lambda: Effect("manual"),
    },
    track=one_of(*TRACKS),
    steps=number(-20, 20, signed=True),
    count=_COUNT,
    rounds=number(2, 9),
    colour=one_of(*ADVANCED),
    card=TEXT,
    space=one_of(*SPACES),
    ending=one_of(*ENDINGS),
    needs=Slot("[^:]+", parse_needs),
    effect=nested(lambda phrase: EFFECTS.parse(phrase)),
)
