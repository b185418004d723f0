"""Whole games of Space Fleet on the pins alone."""

import pytest

from support.box_driver import STARTER, mock_box
from support.journey import choose, game, golden, heard, hold, menu, press, settle, shows, walk


def tracks(mood, war, asteroid):
    return game(tracks={"mood": mood, "war": war, "asteroid": asteroid})


def test_two_people_with_real_cards_slip_undo_and_win(tmp_path):
    steps = [
        press("ok"),
        choose("Space Fleet", "Our real cards", "Two players"),
        settle,
        golden("fleet-start"),
        press("down1", "up2", "up2", "up3"),
        tracks(4, 2, 6),
        press("ok"),
        game(round=2),
        shows("turn over an event"),
        menu("Log an action", "Deck B"),
        menu("Log an action", "Gain"),
        shows("Tokens 3+2"),
        game(acting="a"),
        press("down1", "down1"),
        heard("down", "warning"),
        golden("fleet-warning"),
        press("down1", "down1"),
        heard("lost"),
        golden("fleet-lost"),
        press("back"),
        game(phase="player"),
        tracks(1, 2, 6),
        press("ok", *["up2"] * 8),
        heard("won"),
        game(phase="over", round=3),
        golden("fleet-won"),
    ]
    with mock_box(tmp_path) as box:
        walk(box, steps)


def test_the_starter_build_moves_all_three_tracks_with_one_pair(tmp_path):
    steps = [
        press("ok"),
        choose("Space Fleet", "Our real cards", "One player"),
        press("up1"),
        hold("back"),
        press("up1", "up1"),
        hold("back"),
        press("down1", "ok"),
        tracks(6, 2, 4),
        game(round=2, solo=True),
        settle,
        golden("fleet-starter"),
        press("back"),
        game(round=1),
        hold("back", "back"),
        press(*["up1"] * 8),
        heard("won"),
        shows("The crew wins"),
    ]
    with mock_box(tmp_path, STARTER) as box:
        walk(box, steps)


@pytest.mark.parametrize("settings", ["", STARTER])
def test_a_player_with_no_phone_plays_the_pack_to_its_end(tmp_path, settings):
    with mock_box(tmp_path, settings) as box:
        walk(box, [press("ok"), choose("Space Fleet", "Stand-in", "Add a player", "Go on", "Start")])
        walk(box, [press("up1", "down1"), tracks(5, 0, 5)])
        for _ in range(300):
            if box.game.result:
                return
            prompt = box.table.scene.box.prompts[0]
            box.press("ok")
            if prompt.kind == "action":
                box.choose("Pass")
            while box.context.stack:
                box.press("ok", *["down1"] * (prompt.pick > 1 and len(box.context.stack) == 1))
        raise AssertionError("the game never ended")
