"""The words and tables that the terminal and the HTML report share."""

import re
from typing import NamedTuple

import msgspec

from tablebox_game.contract import CREW, NOBODY
from tablebox_game.games import game_named
from tablebox_game.simulate import Plan, Rate, Results
from tablebox_game.simulate.results import LEAST_GAMES, EndingShare, Measured, Spread

TOP_CARDS = 10


class ReportTable(NamedTuple):
    title: str
    caption: str
    headings: tuple[str, ...]
    rows: list[tuple[str, ...]]


class Summary(NamedTuple):
    title: str
    conditions: str
    findings: list[str]
    endings: ReportTable
    cards: ReportTable | None  # only where there is a crew, whose wins they are measured by
    speed: str
    own: tuple[ReportTable, ...] = ()  # the game's own measures and contrasts, where it has any


def summarise(plan: Plan, results: Results) -> Summary:
    game = game_named(plan.pack.game)
    options = [f"{key}={msgspec.json.encode(value).decode()}" for key, value in plan.options.items()]
    conditions = [f"games {plan.games:,}", f"players {plan.players}", f"bot {plan.bot}", *options]
    crew = has_crew(plan, results)
    rates = {f"Won by {_name(one.winner)}:": one.rate for one in results.winners}
    if crew:
        rates = {"The crew wins": results.crew_rate}
    findings = [f"{who} {rate.value:.1%} (95% interval {interval(rate)})." for who, rate in rates.items()]
    if results.length.high:
        findings.append(f"A game ends in {game.turn_name} {_typical(results.length)}.")
    if results.length_of_wins:
        findings.append(f"A win comes in {game.turn_name} {_typical(results.length_of_wins)}.")
    return Summary(
        title=f'{game.title}, with the pack "{plan.pack.name}"',
        conditions=f"Bot play: {', '.join(conditions)}, seed {plan.seed}.",
        findings=findings,
        endings=ReportTable(
            "How games end",
            "For the crew, with the cause." if crew else "Who won, with the cause.",
            ("Ending", "Games", "Share", "95% interval"),
            [
                (
                    ending_name(ending, crew),
                    f"{ending.games:,}",
                    f"{ending.rate.value:.1%}",
                    interval(ending.rate),
                )
                for ending in results.endings
            ],
        ),
        cards=_cards(results) if crew else None,
        speed=f"{results.decisions:,} decisions in {results.seconds:.1f} s.",
        own=tuple(table for table in (_measures(results), _contrasts(results)) if table.rows),
    )


def _measures(results: Results) -> ReportTable:
    return ReportTable(
        "What the games were like",
        "A share of games with its 95% interval, or a median with the middle 80% of games.",
        ("Measure", "Games", "Value", "Range"),
        [(one.label, f"{one.games:,}", *measured(one)) for one in results.measures.values()],
    )


def measured(one: Measured) -> tuple[str, str]:
    """Its value and its range."""
    if one.rate:
        return f"{one.rate.value:.1%}", interval(one.rate)
    assert one.spread is not None
    return f"{one.spread.median}", f"{one.spread.low} to {one.spread.high}"


def _contrasts(results: Results) -> ReportTable:
    caption = "The same deals again. The fall is in points of the crew's win rate."
    if results.contrast_spread is not None:
        caption += f" The best and the worst are {100 * results.contrast_spread:.1f} points apart."
    return ReportTable(
        "With one thing changed",
        caption,
        ("Change", "Crew wins", "Fall", "95% interval"),
        [(one.label, f"{one.crew_rate.value:.1%}", *points(one.fall)) for one in results.contrasts],
    )


def points(gap: Rate) -> tuple[str, str]:
    """A difference of shares, and its interval."""
    value, low, high = (f"{100 * share:+.1f}" for share in msgspec.structs.astuple(gap))
    return value, f"{low} to {high}"


def _cards(results: Results) -> ReportTable:
    caption = (
        "Points of win rate, against games that got as far without the card. A lead, not proof of cause."
        if results.cards
        else f"No card took effect in {LEAST_GAMES} games and missed {LEAST_GAMES} others. Play more games."
    )
    rows: list[tuple[str, ...]] = []
    for card in results.cards[:TOP_CARDS]:
        rows.append((" ".join(card.name.split()), f"{card.games:,}", *points(card.swing)))
    return ReportTable(
        "The cards that matter most", caption, ("Card", "Games", "Swing", "95% interval"), rows
    )


def has_crew(plan: Plan, results: Results) -> bool:
    """A game that names no sides has one all the same if a crew ever won it."""
    return CREW in game_named(plan.pack.game).winning_sides or results.crew_wins > 0


def ending_name(ending: EndingShare, crew: bool) -> str:
    side = {CREW: "Won", NOBODY: "Lost"}.get(ending.winner, f"Lost to {ending.winner}")
    return f"{side if crew else _name(ending.winner).capitalize()}: {' '.join(ending.reason.split())}"


def _name(winner: str) -> str:
    return re.sub(r"^s(?=\d+$)", "seat ", winner)


def interval(rate: Rate) -> str:
    return f"{rate.low:.1%} to {rate.high:.1%}"


def _typical(spread: Spread) -> str:
    if spread.low == spread.high:
        return f"{spread.median}, as a rule"
    return f"{spread.median} (the median; the middle 80% run from {spread.low} to {spread.high})"
