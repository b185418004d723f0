"""Each person's record, and the same as CSV."""

import csv
import io
from collections import Counter

import pytest

from tablebox_game.table import BOX


def rows(sheet):
    return list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"), newline="")))


def finish_with_bots(evening):
    while not evening.public.match.ending:
        if any(evening.private(seat).prompts for seat in evening.phones):
            evening.step()
        else:
            evening.wait(5)


def test_records_match_the_results_over_nights_with_changing_groups(evening_of, next_night):
    evening, games, wins, medals = evening_of(0), Counter(), Counter(), Counter()
    for group in ("ABCDEFG", "GFEHIJAK", "KCBAHD"):
        next_night(evening, *group)
        for _ in range(3):
            evening.start()
            evening.finish()
            result, names = evening.public.game.result, evening.public.match.names
            for seat, role in result.roles.items():
                games[names[seat], role] += 1
                wins[names[seat], role] += result.medals.get(seat, 0) > 0
                medals[names[seat]] += result.medals.get(seat, 0)
    evening.restart()
    people = evening.table.league.scores(1).people
    assert {(one.name, role.role): role.games for one in people for role in one.by_role} == games
    assert {(one.name, role.role): role.wins for one in people for role in one.by_role} == dict(wins)
    assert {one.name: one.medals for one in people} == dict(medals)
    assert all(one.wins == sum(role.wins for role in one.by_role) for one in people)
    assert [one.place for one in people] == [
        1 + sum(m > one.medals for m in medals.values()) for one in people
    ]


def test_a_game_that_is_on_abandoned_or_reopened_counts_for_nothing(played):
    played.table.undo(BOX)
    for _ in range(2):
        assert {(one.games, one.by_game[0].games) for one in played.table.league.scores(1).people} == {(1, 1)}
        if played.public.game:
            assert {row["Game"] for row in rows(played.table.league.games_csv(1))} == {"1"}
            played.abandon()
    assert {row["Role"] for row in rows(played.table.league.games_csv(1)) if row["Game"] == "2"} == {""}


def test_bots_stand_apart_and_a_game_that_one_finished_is_no_win_for_the_person(evening_of):
    evening = evening_of(5)
    evening.table.add_seat(BOX, "bot", "Hal")
    evening.start()
    evening.table.hand_over(BOX, "s5", "bot")
    del evening.phones["s5"]
    finish_with_bots(evening)
    scores = evening.table.league.scores(1)
    assert [one.name for one in scores.bots] == ["Hal"]
    eli = next(one for one in scores.people if one.name == "Eli")
    assert (eli.games, eli.wins, eli.finished_by_bot, eli.by_role) == (1, 0, 1, ())
    assert [row["Kind"] for row in rows(evening.table.league.standings_csv(1))] == [*["person"] * 5, "bot"]


def test_a_record_follows_a_seats_new_name(played):
    played.start()
    played.table.rename(BOX, "s1", "Annie")
    annie = next(one for one in played.table.league.scores(1).people if one.name == "Annie")
    assert annie.by_game[0].games == 2
    assert "Ann" not in {row["Name"] for row in rows(played.table.league.games_csv(1))}


def test_the_sheets_add_up_to_the_standings(played):
    standings, games = rows(played.table.league.standings_csv(1)), rows(played.table.league.games_csv(1))
    assert {row["Name"]: int(row["Medals"]) for row in standings} == {
        one.name: one.medals for one in played.public.standings
    }
    for row in standings:
        own = [game for game in games if game["Name"] == row["Name"]]
        assert (int(row["Games"]), int(row["Wins"])) == (2, sum(int(game["Won"]) for game in own))
        assert int(row[f"Games as {own[0]['Role']} (Crisis on the Calypso)"]) >= 1


@pytest.mark.parametrize("separator", ",;")
def test_a_name_is_never_a_formula(evening_of, separator):
    evening = evening_of(0)
    for name in ("=1+1", "+SUM(A1)", "-2", "@cmd", 'a",=2+2', "b;=3+3", "c; =4", "Zoë"):
        evening.join(name)
    evening.start()
    evening.finish()
    for sheet in (evening.table.league.standings_csv(1), evening.table.league.games_csv(1)):
        cells = [
            c for row in csv.reader(sheet.decode("utf-8-sig").splitlines(), delimiter=separator) for c in row
        ]
        assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []
        assert {"'=1+1", 'a",=2+2', "Zoë"} <= {row["Name"] for row in rows(sheet)}
