import sys
from contextlib import closing
from types import SimpleNamespace

import gpiozero
import pytest

from support.box_driver import mock_box
from support.daemon import wait_for
from tablebox_device.config import load_config
from tablebox_device.drivers.buttons import Edge, Gestures
from tablebox_device.drivers.pins import Pins, header_pins
from tablebox_device.mock.hardware import MockHardware
from tablebox_game.errors import Refusal
from tablebox_game.table import BOX

CONFIG = load_config(None)


def kinds(*times, until=100):
    """What edges at these times amount to. The first is a fall, and they alternate."""
    gestures = Gestures(CONFIG.buttons)
    found = [one for n, at in enumerate(times) for one in gestures.edge(Edge("ok", n % 2 == 0, at))]
    return [gesture.kind for gesture in (*found, *gestures.until(until))]


def test_a_short_press_is_a_tap():
    assert kinds(0, 0.59) == ["down", "tap"]


def test_a_long_press_is_a_hold_and_no_tap():
    assert kinds(0, 0.61) == ["down", "hold", "release"]


def test_a_hold_is_known_while_the_finger_is_still_down():
    assert kinds(0, until=0.61) == ["down", "hold"]


def test_a_contact_that_bounces_both_ways_is_one_press():
    assert kinds(0, 0.002, 0.005, 0.2, 0.203, 0.206) == ["down", "tap"]
    assert kinds(0, 0.002, 0.005, 2, 2.003, 2.006) == ["down", "hold", "release"]


def test_edges_that_arrive_in_a_bunch_still_make_a_press():
    assert kinds(0, 0.001) == ["down", "tap"]


def test_quick_taps_all_count():
    assert kinds(0, 0.03, 0.06, 0.09) == ["down", "tap"] * 2


def test_a_jammed_button_does_nothing_when_it_comes_free():
    assert kinds(0, 61, 62, 62.1) == ["down", "hold", "stuck", "down", "tap"]


def test_a_stuck_button_moves_its_track_once_and_the_others_still_work(board):
    board.drive("up2", True)
    board.wait(61)
    assert "The up2 button is stuck" in board.text()
    board.press("down1")
    assert board.game.tracks == {"mood": 4, "war": 1, "asteroid": 5}
    assert [one["name"] for one in board.box.health()["buttons"] if one["stuck"]] == ["up2"]


def test_a_button_that_is_down_at_power_on_does_nothing(tmp_path):
    def jam(hardware):
        pin = hardware.factory.pin(20)
        pin._set_pull = lambda pull: None  # a mock pin would spring up when its pull is set
        pin.drive_low()

    with mock_box(tmp_path, prepare=jam) as box:
        box.table.start(BOX, "fleet", {"cards": "table", "decks": 2})
        box.wait(1)
        box.drive("ok", False)
        assert (box.game.round, box.context.stack) == (1, [])
        box.press("ok")
        assert box.game.round == 2


def test_the_pin_library_is_asked_to_debounce(box):
    assert {box.hardware.factory.pin(pin).bounce for pin in CONFIG.buttons.pins.values()} == {0.015}


def test_a_pins_callback_only_queues_the_edge(board):
    board.hardware.drive("up2", True)
    assert board.game.tracks["war"] == 0
    board.wait()
    assert board.game.tracks["war"] == 1


def test_a_tune_reaches_the_buzzers_pin_and_ends_in_silence():
    hardware = MockHardware(CONFIG)
    with closing(Pins(CONFIG, hardware.factory, print)) as pins:
        pins.play([(880, 0.001), (0, 0.001), (1320, 0.001)])
        wait_for(lambda: [tone.hertz for tone in hardware.tones][-4:] == [880, 0, 1320, 0])
        pins.light("on")
        assert hardware.lit


def test_a_silent_buzzer_has_no_wave_for_the_pin_library_to_keep_up():
    hardware = MockHardware(CONFIG)
    with closing(Pins(CONFIG, hardware.factory, print)) as pins:
        pin = hardware.factory.pin(CONFIG.buzzer.pin)
        assert pin.frequency is None
        pins.play([(2093, 0.001)])
        wait_for(lambda: len(hardware.tones) == 2)
        assert (pin.frequency, pin.state) == (None, 0)


def test_a_new_tune_and_closing_each_cut_a_long_note_short():
    hardware = MockHardware(CONFIG)
    with closing(Pins(CONFIG, hardware.factory, print)) as pins:
        for count, hertz in enumerate((880, 1320), 1):
            pins.play([(hertz, 3600), (440, 3600)])
            wait_for(lambda count=count: len(hardware.tones) == count)
        pins.light("blink")
    pins.light("on")
    assert [tone.hertz for tone in hardware.tones] == [880, 1320, 0]
    assert not hardware.lit


def test_a_pin_that_is_taken_is_named():
    factory = MockHardware(CONFIG).factory
    with (
        gpiozero.LED(21, pin_factory=factory),
        pytest.raises(Refusal, match="Pin 21 cannot be used for back"),
    ):
        Pins(CONFIG, factory, print)


def fake_chips(monkeypatch, folder, labels):
    for number in labels:
        (folder / f"gpiochip{number}").touch()
    lgpio = SimpleNamespace(
        error=OSError,
        gpiochip_open=lambda number: number,
        gpiochip_close=lambda handle: None,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
    )
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=dict))


def test_the_headers_chip_is_found_by_its_label(monkeypatch, tmp_path):
    fake_chips(monkeypatch, tmp_path, {11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"})
    assert header_pins(tmp_path) == {"chip": 15}


def test_with_no_header_the_box_says_so_and_never_falls_back(monkeypatch, tmp_path):
    fake_chips(monkeypatch, tmp_path, {0: "INT34C5:00"})
    with pytest.raises(Refusal, match="--mock"):
        header_pins(tmp_path)


def test_lgpio_failing_to_make_its_pipe_is_a_sentence(monkeypatch, tmp_path):
    (tmp_path / "lgpio.py").write_text("open('no-such-folder/.lgd-nfy0')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(Refusal, match="a folder that you can write to"):
        header_pins(tmp_path)
