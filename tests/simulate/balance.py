"""Prints the tables in docs/balance.md: `make balance`."""

import os
import sys

from tablebox_game.games import GAMES
from tablebox_game.packs import builtin
from tablebox_game.simulate import Plan, simulate
from tablebox_game.simulate.report.summary import interval, measured

ROWS = [
    ("fleet", 2, "good", False),
    ("fleet", 2, "good", True),
    ("fleet", 1, "good", False),
    *(("fleet", 2, bot, False) for bot in ("plain", "effort", "random")),
]


def row(game, players, bot, veteran, games):
    options = GAMES[game].veteran if veteran else {}
    plan = Plan(pack=builtin(game), players=players, games=games, bot=bot, options=options)
    results = simulate(plan, os.cpu_count())
    win = results.length_of_wins
    length = f"{GAMES[game].turn_name} {win.median}" if win else "none"
    if win and win.low < win.high:
        length += f" ({win.low} to {win.high})"
    loss = next((ending.reason for ending in results.endings if ending.winner != "crew"), "none")
    who = f"`{bot}`" + ", veteran" * veteran
    return game, players, who, f"{results.crew_rate.value:.1%}", interval(results.crew_rate), length, loss


def calypso_row(players, games):
    """The run with no private results doubles the time, so it is made at three sizes."""
    pack = builtin("calypso")
    results = simulate(Plan(pack=pack, players=players, games=games), os.cpu_count())
    shares = (measured(one)[0] for one in results.measures.values())
    fall = ""
    if players % 3 == 0:
        silent, _ = GAMES["calypso"](pack).contrasts()
        without = simulate(Plan(pack=silent.pack, players=players, games=games), os.cpu_count())
        fall = f"{100 * (results.crew_wins - without.crew_wins) / games:.1f}"
    return players, f"{results.crew_rate.value:.1%}", interval(results.crew_rate), *shares, fall


def print_calypso(games):
    measures = "Decided before the vote | No Loyal player learns"
    print(f"| Players | Crew wins | 95% interval | {measures} | Fall with no results |")
    print("|---" * 6 + "|")
    for players in GAMES["calypso"].players:
        print("|", " | ".join(map(str, calypso_row(players, games))), "|", flush=True)


if __name__ == "__main__":
    print_calypso(int(sys.argv[1]))
    print()
    print("| Game | Players | Bot | Crew wins | 95% interval | A win ends in | Commonest loss |")
    print("|---" * 7 + "|")
    for setup in ROWS:
        print("|", " | ".join(map(str, row(*setup, games=int(sys.argv[1])))), "|", flush=True)
