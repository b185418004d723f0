"""The pins on the real lgpio and gpiozero, with gpio_device.c in place of the kernel. Run by `make pins`."""

import ctypes
import gc
import os
import time
from contextlib import ExitStack, closing
from itertools import pairwise
from statistics import median

import pytest

from support.daemon import wait_for
from tablebox_device.config import load_config
from tablebox_device.drivers.pins import Pins, header_pins
from tablebox_device.drivers.sound import TUNES
from tablebox_game.errors import Refusal

CONFIG = load_config(None)
BUTTONS = CONFIG.buttons.pins
OUTPUT, PULL_UP = 1 << 3, 1 << 8  # from linux/gpio.h
OTHER = "gpio-brcmstb@107d508500"
BOARDS = {  # the revision, each chip's label, and which chip has the header
    "3B+": (0xA020D3, {0: "pinctrl-bcm2835", 1: "raspberrypi-exp-gpio"}, 0),
    "4": (0xC03114, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
    "5, first kernels": (0xD04170, {0: OTHER, 1: OTHER, 4: "pinctrl-rp1"}, 4),
    "5, from 6.6.45": (0xD04170, {0: "pinctrl-rp1", 10: OTHER}, 0),
    "5, numbered from 11": (0xD04170, {11: OTHER, 12: "", 15: "pinctrl-rp1"}, 15),
}


class Line(ctypes.Structure):
    _fields_ = (
        ("flags", ctypes.c_uint64),
        *(
            (name, ctypes.c_int)
            for name in ("chip", "busy", "grounded", "level", "writes", "rises", "events")
        ),
        ("rose_at", ctypes.c_double * 4096),
    )


device = ctypes.CDLL(os.environ["LD_PRELOAD"])
labels = (ctypes.c_char * 32 * 16).in_dll(device, "labels")
lines = (Line * 54).in_dll(device, "lines")
buzzer, led = lines[CONFIG.buzzer.pin], lines[CONFIG.led.pin]


@pytest.fixture
def edges():
    return []


@pytest.fixture
def opened():
    for table in (labels, lines):
        ctypes.memset(table, 0, ctypes.sizeof(table))
    with ExitStack() as stack:
        yield stack
    assert [number for number, line in enumerate(lines) if line.flags] == []


@pytest.fixture
def power_on(tmp_path, monkeypatch, opened, edges):
    def power_on(revision=BOARDS["4"][0], chips=BOARDS["4"][1]):
        monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: revision)
        for number, label in chips.items():
            (tmp_path / f"gpiochip{number}").touch()
            labels[number].value = label.encode()
        factory = opened.enter_context(closing(header_pins(tmp_path)))
        return opened.enter_context(closing(Pins(CONFIG, factory, lambda *edge: edges.append(edge))))

    return power_on


@pytest.fixture
def pins(power_on):
    return power_on()


def comes_to_rest(line, seconds=0.4):
    """Waits until the line has had no write for that long, and gives its level."""

    def untouched():
        before = line.writes
        time.sleep(seconds)
        return line.writes == before

    wait_for(untouched, seconds=5)
    return line.level


@pytest.mark.parametrize("board", BOARDS)
def test_every_pin_is_claimed_on_the_headers_chip(power_on, board):
    revision, chips, header = BOARDS[board]
    power_on(revision, chips)
    claimed = {number: line.chip for number, line in enumerate(lines) if line.flags}
    assert claimed == dict.fromkeys([*BUTTONS.values(), CONFIG.buzzer.pin, CONFIG.led.pin], header)


@pytest.mark.parametrize("label", ["INT34C5:00", ""], ids=["another computer", "no permission"])
def test_with_no_header_to_open_the_box_says_so(power_on, label):
    with pytest.raises(Refusal, match="gpio group"):
        power_on(chips={0: label})


def test_a_pin_that_something_else_holds_is_named(power_on):
    buzzer.busy = True
    with pytest.raises(Refusal, match="Pin 12 cannot be used for the buzzer"):
        power_on()


def test_each_button_is_pulled_up_and_reports_under_its_own_name(pins, edges):
    assert pins.down == []
    for name, number in BUTTONS.items():
        assert lines[number].flags & PULL_UP
        for down in (True, False):
            device.set_contact(number, down)
            assert wait_for(lambda: edges, seconds=5) == [(name, down)]
            assert pins.down == [name] * down
            edges.clear()


def test_a_button_that_is_down_at_power_on_is_known_and_makes_no_press(power_on, edges):
    device.set_contact(BUTTONS["ok"], True)
    assert power_on().down == ["ok"]
    device.set_contact(BUTTONS["back"], True)
    assert wait_for(lambda: edges, seconds=5) == [("back", True)]


def test_a_bouncing_contact_makes_one_edge_each_way_and_a_spike_makes_none(pins, edges):
    device.chatter(BUTTONS["back"], 2)
    for count in (1, 2):
        device.chatter(BUTTONS["ok"], 7)
        wait_for(lambda count=count: len(edges) >= count, seconds=5)
    assert edges == [("ok", True), ("ok", False)]


def test_buttons_work_when_the_pins_are_opened_a_second_time(power_on, opened, edges):
    power_on()
    opened.close()
    gc.collect()
    power_on()
    device.set_contact(BUTTONS["ok"], True)
    assert wait_for(lambda: edges, seconds=5) == [("ok", True)]


def test_a_buzzer_that_has_played_nothing_is_left_alone(pins):
    assert (comes_to_rest(buzzer), buzzer.rises) == (0, 0)


@pytest.mark.parametrize("hertz", [262, 880, 2093])
def test_a_note_has_its_pitch(pins, hertz):
    pins.play([(hertz, 60)])
    wait_for(lambda: buzzer.rises > 200)
    period = median(later - earlier for earlier, later in pairwise(buzzer.rose_at[:200]))
    assert 1 / period == pytest.approx(hertz, rel=0.03)  # half a semitone


@pytest.mark.parametrize("name", TUNES)
def test_a_tune_is_played_whole_and_then_its_pin_is_low_and_left_alone(pins, name):
    pins.play(TUNES[name])
    wait_for(lambda: buzzer.rises)
    assert comes_to_rest(buzzer, 0.2) == 0
    assert buzzer.rises >= 0.9 * sum(hertz * seconds for hertz, seconds in TUNES[name])


def test_the_pin_is_left_low_wherever_in_its_cycle_a_tune_ends(pins):
    for step in range(10):
        rises = buzzer.rises
        pins.play([(100, 0.03 + step / 1000)])
        wait_for(lambda rises=rises: buzzer.rises > rises)
        assert comes_to_rest(buzzer, 0.1) == 0


def test_a_new_tune_cuts_a_long_note_short(pins):
    pins.play([(2093, 60)])
    wait_for(lambda: buzzer.rises)
    pins.play(TUNES["up"])
    assert comes_to_rest(buzzer) == 0


def test_a_burst_of_tunes_ends_in_silence_and_the_next_is_still_played(pins):
    for _ in range(200):
        pins.play(TUNES["up"])
        time.sleep(0.001)
    assert comes_to_rest(buzzer) == 0
    rises = buzzer.rises
    pins.play(TUNES["down"])
    assert wait_for(lambda: buzzer.rises > rises, seconds=5)


def test_a_note_that_lgpio_refuses_ends_its_tune_and_not_the_next(pins, caplog):
    pins.play([(880, 0.05), (20_000, 60)])
    wait_for(lambda: buzzer.rises)
    assert comes_to_rest(buzzer) == 0
    assert "The buzzer" in caplog.text
    rises = buzzer.rises
    pins.play(TUNES["up"])
    assert wait_for(lambda: buzzer.rises > rises, seconds=5)


@pytest.mark.parametrize(("light", "level"), [("on", 1), ("off", 0)])
def test_the_led_is_left_alone_once_it_stops_blinking(pins, light, level):
    pins.light("blink")
    wait_for(lambda: led.rises >= 2)
    pins.light(light)
    assert comes_to_rest(led) == level
    writes = led.writes
    pins.light(light)
    assert led.writes == writes


@pytest.mark.parametrize("light", ["on", "blink"])
def test_closing_in_mid_note_leaves_both_pins_low_and_undriven(pins, light):
    pins.play([(2093, 60)])
    pins.light(light)
    wait_for(lambda: buzzer.rises and led.level)
    pins.close()
    pins.play(TUNES["up"])
    pins.light("off")
    for line in (buzzer, led):
        assert (comes_to_rest(line), line.flags & OUTPUT) == (0, 0)
