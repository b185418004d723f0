"""The league from the buttons."""

from contextlib import closing

import pytest

from support.box_driver import BoxDriver
from tablebox_game.table import BOX


@pytest.fixture
def box(played):
    """Just switched on, a week after the last game."""
    played.restart()
    with closing(BoxDriver(played.table, played)) as box:
        yield box


def test_power_on_offers_a_new_night_and_a_guest_with_no_phone_is_added_by_name(box):
    standings = box.view.standings
    assert "New night" in box.text()
    box.hold("ok")
    box.press("ok")
    assert "medals go on" in box.text()
    box.press("ok")
    assert (box.view.seats, box.view.standings) == ((), standings)
    box.menu("Seats", "Add by name", standings[0].name)
    assert [(seat.kind, seat.medals) for seat in box.view.seats] == [("box", standings[0].medals)]


def test_a_new_table_warns_of_the_medals_and_the_old_campaign_can_be_resumed(box):
    standings = box.view.standings
    box.menu("New table")
    assert "medals start from zero" in box.text()
    box.press("ok")
    box.menu("League", "Campaigns", "Campaign 1")
    assert box.view.campaign == 2
    box.press("ok")
    assert (box.view.campaign, box.view.standings) == (1, standings)


def test_a_name_is_forgotten_only_after_asking(box):
    box.menu("League", "Forget a name", "Cy")
    assert "Cy" in box.table.league.everyone()
    box.press("ok")
    assert "Cy" not in box.table.league.everyone()


def test_a_person_and_a_campaign_are_named_letter_by_letter(box):
    box.menu("League", "Rename someone", "Cy", "J", "O", "Done")
    assert {"Cy", "Jo"} & set(box.table.league.everyone()) == {"Jo"}
    box.menu("League", "Name this campaign", "U", "S", "Done")
    assert box.view.campaign_name == "Us"


def test_two_names_are_merged_only_after_asking(box):
    box.table.new_night(BOX)
    box.table.add_seat(BOX, "box", "Cyril")
    box.settle()
    box.menu("League", "Merge two names", "Bob", "Cyril")
    assert "Bob" in box.table.league.everyone()
    box.press("ok")
    assert [one.games for one in box.view.standings if one.name in ("Bob", "Cyril")] == [2]
    assert "Bob" not in box.table.league.everyone()


def test_a_record_is_read_on_the_box(box):
    best = box.table.league.scores(1).people[0]
    box.menu("League", "Records", best.name)
    assert f"{best.wins} of 2" in box.text()


def test_the_box_says_whose_turn_it_is_to_sit_out(evening_of):
    evening = evening_of(13)
    with closing(BoxDriver(evening.table, evening)) as box:
        box.press("ok")
        box.choose("Crisis", "Stand-in cards")
        assert "Sitting out in turn: Max." in box.text()
        evening.table.start(BOX, "calypso", {"seats": list(evening.phones)[:12], "look_seconds": 0})
        evening.finish()
        box.settle()
        box.menu("Start a game")
        assert "Sitting out in turn: Lou." in box.text()
        box.press("ok")
        assert "s13" in box.game.players
