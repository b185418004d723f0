"""Sound and brightness, from a phone and on the box."""

import pytest

from support.box_driver import mock_box
from support.client import Client, join
from support.daemon import running, tablebox
from tablebox_game.errors import Illegal
from tablebox_game.storage.records import BoxSettings
from tablebox_game.table import BOX


def test_a_phone_mutes_the_box_with_ok_and_it_stays_so_after_a_restart(tmp_path):
    with running(tmp_path) as daemon:
        (phone,) = join(daemon.port, 1)
        assert Client(daemon.port).post("/api/box/settings", sound=False).status == 401
        asked = phone.post("/api/box/settings", sound=False)
        assert (asked.status, asked.body["request"]["text"].endswith("The sound goes off.")) == (202, True)
        assert phone.get("/api/box").body["settings"] == {
            "sound": True,
            "brightness": "high",
            "language": "en",
        }
        phone.press("ok")
    with running(tmp_path) as daemon:
        box = Client(daemon.port).get("/api/box").body
    assert box["settings"] == {"sound": False, "brightness": "high", "language": "en"}
    assert tablebox("--version").stdout.split()[-1] == box["version"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({}, '"sound", "brightness" and "language"'),
        ({"language": "tlh"}, 'no language "tlh"'),
        ({"volume": 3}, '"sound", "brightness" and "language"'),
        ({"sound": 0}, "sound"),
        ({"sound": False, "brightness": "dazzling"}, "dazzling"),
    ],
)
def test_a_bad_setting_is_refused_before_the_box_is_asked(evening_of, changes, cause):
    evening = evening_of(1)
    with pytest.raises(Illegal, match=cause):
        evening.table.this_box.change_settings(evening.host, changes)
    assert evening.public.request is None


def test_settings_outlast_moves_and_tables(evening_of):
    evening = evening_of(1)
    evening.start("fleet")
    evening.table.this_box.change_settings(evening.host, {"brightness": "low"})
    evening.step()
    evening.settle()
    evening.table.new_table(BOX)
    assert evening.table.this_box.settings == BoxSettings(brightness="low")


def test_a_muted_box_plays_no_tune(tmp_path):
    with mock_box(tmp_path) as box:
        for heard in (False, True):
            box.menu("This box", "Sound")
            box.tunes.clear()
            box.join(f"Guest {heard}")
            box.wait()
            assert bool(box.tunes) is heard
            box.context.close_all()


@pytest.mark.parametrize(
    ("config", "sound", "end"),
    [
        ("", True, "the beep"),
        ("", False, "its screen changes"),
        ("[buzzer]\npin = false", True, "its screen changes"),
    ],
)
def test_only_a_box_that_will_beep_says_to_wait_for_it(tmp_path, config, sound, end):
    with mock_box(tmp_path, config) as box:
        box.table.this_box.change_settings(BOX, {"sound": sound})
        box.table.start(box.join(*"ABCDEF")[0], "calypso", {})
        box.settle()
        assert f"Read your phone until {end}." in box.text()


def test_each_brightness_reaches_every_display_and_none_is_as_low_as_idling(tmp_path):
    def contrast():
        (level,) = {panel.contrast for panel in box.hardware.i2c.oleds}
        return level

    with mock_box(tmp_path) as box:
        box.menu("This box")
        levels = [contrast()]
        for _ in range(2):
            box.choose("Brightness")
            levels.append(contrast())
        box.wait(box.config.idle.dim_seconds + 1)
        levels.append(contrast())
    assert levels == sorted(set(levels), reverse=True)
