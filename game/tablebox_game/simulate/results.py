"""Counts of what happened, and the figures that come from them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import hypot, sqrt
from statistics import NormalDist

from msgspec import Struct, field

UNFINISHED = "unfinished"
LEAST_GAMES = 20  # with and without a card, before the two are compared
_Z = NormalDist().inv_cdf(0.975)


class Tally(Struct):
    games: int = 0
    decisions: int = 0
    endings: Counter[tuple[str, str]] = field(default_factory=Counter)  # winner, reason
    lengths: Counter[tuple[bool, int]] = field(default_factory=Counter)  # won, length
    cards: Counter[tuple[str, bool]] = field(default_factory=Counter)  # name, won
    gauges: Counter[tuple[str, bool, int, int]] = field(default_factory=Counter)  # name, won, turn, value

    def count(
        self,
        winner: str,
        reason: str,
        length: int,
        cards: Iterable[str],
        turns: Mapping[int, Mapping[str, int]],
    ) -> None:
        won = winner == "crew"
        self.games += 1
        self.endings[winner, reason] += 1
        self.lengths[won, length] += 1
        self.cards.update((card, won) for card in cards)
        for turn, gauges in turns.items():
            self.gauges.update((name, won, turn, value) for name, value in gauges.items())

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.decisions += other.decisions
        self.endings.update(other.endings)
        self.lengths.update(other.lengths)
        self.cards.update(other.cards)
        self.gauges.update(other.gauges)


class Rate(Struct, frozen=True):
    """A share or a difference of shares, with its 95% interval."""

    value: float
    low: float
    high: float


class Spread(Struct, frozen=True):
    """The median, and the range that holds the middle 80%."""

    median: int
    low: int
    high: int


class Ending(Struct, frozen=True):
    winner: str
    reason: str
    games: int
    rate: Rate


class Length(Struct, frozen=True):
    turns: int
    won: int
    lost: int


class CardSwing(Struct, frozen=True):
    """The crew's win rate in the games where a card took effect, less that in the others."""

    name: str
    games: int
    swing: Rate


class Trace(Struct, frozen=True):
    """One track at the end of each turn, over the games that lasted so long."""

    name: str
    won: bool
    turns: dict[int, Spread]


class Results(Struct, frozen=True, kw_only=True):
    games: int
    crew_wins: int
    decisions: int
    seconds: float
    crew_rate: Rate
    endings: tuple[Ending, ...]
    length: Spread
    length_of_wins: Spread | None
    lengths: tuple[Length, ...]
    cards: tuple[CardSwing, ...]  # the surest effect first
    traces: tuple[Trace, ...]


def rate(hits: int, tries: int) -> Rate:
    """Wilson's interval, which stays honest near 0% and 100%."""
    middle = (hits + _Z**2 / 2) / (tries + _Z**2)
    reach = _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4) / (tries + _Z**2)
    return _rounded(hits / tries, max(0.0, middle - reach), min(1.0, middle + reach))


def difference(first: Rate, second: Rate) -> Rate:
    """Newcombe's interval, made from the two of Wilson's."""
    gap = first.value - second.value
    below = hypot(first.value - first.low, second.high - second.value)
    above = hypot(first.high - first.value, second.value - second.low)
    return _rounded(gap, gap - below, gap + above)


def _rounded(*values: float) -> Rate:
    return Rate(*(round(value, 5) for value in values))


def spread(values: Iterable[int]) -> Spread:
    ordered = sorted(values)
    return Spread(*(ordered[len(ordered) * tenths // 10] for tenths in (5, 1, 9)))


def results(tally: Tally, seconds: float) -> Results:
    won = [turns for crew, turns in tally.lengths.elements() if crew]
    endings = sorted(tally.endings.items(), key=lambda ending: (-ending[1], ending[0]))
    return Results(
        games=tally.games,
        crew_wins=len(won),
        decisions=tally.decisions,
        seconds=round(seconds, 4),
        crew_rate=rate(len(won), tally.games),
        endings=tuple(Ending(*ending, games, rate(games, tally.games)) for ending, games in endings),
        length=spread(turns for _, turns in tally.lengths.elements()),
        length_of_wins=spread(won) if won else None,
        lengths=tuple(
            Length(turns, tally.lengths[True, turns], tally.lengths[False, turns])
            for turns in sorted({turns for _, turns in tally.lengths})
        ),
        cards=_swings(tally, len(won)),
        traces=_traces(tally),
    )


def _swings(tally: Tally, wins: int) -> tuple[CardSwing, ...]:
    swings = []
    for name in sorted({name for name, _ in tally.cards}):
        won = tally.cards[name, True]
        games = won + tally.cards[name, False]
        if LEAST_GAMES <= games <= tally.games - LEAST_GAMES:
            swing = difference(rate(won, games), rate(wins - won, tally.games - games))
            swings.append(CardSwing(name, games, swing))
    # By the end of the interval that is nearest to no effect, so that a rare card's luck does not lead.
    return tuple(sorted(swings, key=lambda card: -max(card.swing.low, -card.swing.high)))


def _traces(tally: Tally) -> tuple[Trace, ...]:
    seen: dict[tuple[str, bool], dict[int, list[int]]] = {}
    for (name, won, turn, value), games in sorted(tally.gauges.items()):
        seen.setdefault((name, won), {}).setdefault(turn, []).extend([value] * games)
    return tuple(
        Trace(name, won, {turn: spread(values) for turn, values in turns.items()})
        for (name, won), turns in seen.items()
    )
