import pytest

from support.box_driver import STARTER, config_from
from tablebox_device.config import DEFAULT, load_config
from tablebox_game.errors import Refusal


def test_the_default_is_the_reference_box():
    config = load_config(None)
    assert [(d.bus, d.address) for d in config.displays] == [(30, 0x3C), (31, 0x3C), (32, 0x3C)]
    assert list(config.buttons.pins.values()) == [5, 6, 13, 19, 26, 16, 20, 21]
    assert (config.buzzer.pin, config.led.pin, config.web.port, config.shielded) == (12, 25, None, 2)


def test_a_file_changes_only_what_it_names(tmp_path):
    config = config_from(tmp_path, "[buttons]\nok = 4\n[web]\nport = 9000")
    assert (config.buttons.ok, config.buttons.back) == (4, 21)
    assert (config.web.port, config.web.names) == (9000, ("tablebox.local",))
    assert len(config.displays) == 3


def test_the_starter_build_has_one_display_which_is_shielded_and_four_buttons(tmp_path):
    config = config_from(tmp_path, STARTER)
    assert (len(config.displays), config.shielded) == (1, 0)
    assert config.all_buttons == {"down1", "up1", "ok", "back"}


def test_pin_zero_is_a_pin_and_false_is_none(tmp_path):
    config = config_from(tmp_path, "[led]\npin = 0\n[buzzer]\npin = false")
    assert (config.led.fitted, config.buzzer.fitted) == (True, False)


def test_a_pad_may_stand_in_for_the_pins(tmp_path):
    config = config_from(tmp_path, '[buttons]\nok = false\n[pad]\nport = "/dev/ttyACM0"')
    assert "ok" in config.all_buttons


def test_a_relative_data_folder_starts_from_the_file(tmp_path):
    assert config_from(tmp_path, 'data = "games"').data == str(tmp_path / "games")


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    (tmp_path / "box.toml").write_text(DEFAULT.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert load_config(tmp_path / "box.toml") == load_config(None)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[web]\nprot = 80", 'no key "prot" in [web]. Did you mean "port"?'),
        ("[[displays]]\nbus = 1", 'Did you mean "display"?'),
        ("[[display]]\nbus = 1\nadress = 60", 'in [[display]]. Did you mean "address"?'),
        ("[pins]\nmock = true", 'no key "pins" at the top level'),
        ("[buttons]\nok = 5", "Pin 5 is used twice: for buttons.down1 and for buttons.ok"),
        ("[led]\npin = 12", "Pin 12 is used twice: for buzzer.pin and for led.pin"),
        ("[led]\npin = 3", "SCL"),
        ('[led]\npin = 14\n[printer]\nport = "/dev/ttyAMA0"', "the line to the printer"),
        ("[buttons]\nok = 38", "buttons.ok must be a BCM pin number"),
        ("[buttons]\nok = true", "buttons.ok must be a BCM pin number"),
        ("[buttons]\nback = false", "The box needs back"),
        ("[[display]]\nbus = 1\n[[display]]\naddress = 0x3D", "display 2 has no bus"),
        ("[[display]]\nbus = 1\n[[display]]\nbus = 1", "Displays 1 and 2 are both at 0x3c on bus 1"),
        ("[display]\nbus = 1", "double brackets"),
        ('[[display]]\nbus = 1\ndriver = "ssd1307"', 'must be "ssd1306", "sh1106" or "ssd1309"'),
        ("[printer]\ncode_pages = [1250]", "must be a list of any of 437, 850 and 852"),
        ("[printer]\ncode_pages = 437", "must be a list of any of 437, 850 and 852"),
        ("[[display]]\nbus = 1\nrotation = 90", "must be 0 or 180"),
        ("[[display]]\nbus = 1\nshielded = true\n[[display]]\nbus = 2\nshielded = true", "Only one display"),
        ("[wifi]\npassword = 12345678", "wifi.password must be text, between quotes"),
        ('[web]\nport = "80"', "web.port must be a whole number, without quotes"),
        ("[web]\nport = ", "line 2 gives port no value"),
        ("[wifi]\n\nssid = ‘Den’ # ours", "line 3 has curly quotes, as a word processor types them."),
        ("[wifi]\nssid = „Den“", 'Use straight ones: ssid = "Den"'),
        ("[wifi]\nssid = Our Den # upstairs", 'no quotes round it. Write: ssid = "Our Den"'),
        ("[wifi]\nssid = 007", 'Write: ssid = "007"'),
        ('[wifi]\nssid = "Den\n[web]', 'line 2 has a quote or a backslash out of place. Write: ssid = "Den"'),
        ("[printer]\nport = /dev/ttyUSB0", 'Write: port = "/dev/ttyUSB0"'),
        ("[led]\npin = False", "Write: pin = false"),
        ("[led]\npin = 04", "Write: pin = 4"),
        ("[web]\nport: 80", "in place of the colon. Write: port = 80"),
        ("[web]\nport\xa0= 80", "special space"),
        ('[web]\nnames = ["a"\nport = 80', "line 2 has a list that cannot be read"),
        ("[web\nport = 80", "line 1 is not a whole heading"),
        ("[web]\nport = 80\n[web]", "line 3 repeats a key or a heading"),
        ("format = 2\n[lasers]", "needs a newer Tablebox"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, text, said):
    with pytest.raises(Refusal) as refused:
        config_from(tmp_path, text)
    assert said in refused.value.message
    assert "config.toml" in refused.value.message


@pytest.mark.parametrize("value", ["hunter two", "“hunter two”", '"hunter two'])
def test_a_mistyped_password_stays_out_of_the_message(tmp_path, value):
    with pytest.raises(Refusal, match='password = "…"') as refused:
        config_from(tmp_path, f"[wifi]\npassword = {value}\n")
    assert "hunter" not in refused.value.message


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Refusal, match=r"nowhere\.toml: No such file"):
        load_config(tmp_path / "nowhere.toml")
