import runpy
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

from tablebox_device.config import load_config

REPO = Path(__file__).parents[2]
wiring = SimpleNamespace(**runpy.run_path(str(REPO / "hardware/wiring.py")))


def test_the_picture_and_the_table_are_those_of_the_default_settings():
    config = load_config(None)
    assert (REPO / "hardware/pins.md").read_text(encoding="utf-8") == wiring.table(config), "make wiring"
    assert (REPO / "hardware/wiring.svg").read_text(encoding="utf-8") == wiring.picture(config), "make wiring"


def test_a_moved_button_moves_in_both(tmp_path):
    (tmp_path / "box.toml").write_text("[buttons]\nok = 4\nup3 = false\n")
    config = load_config(tmp_path / "box.toml")
    assert "| 7 | GPIO4 | Button ok |" in wiring.table(config)
    labels = {label.text: label for label in ElementTree.fromstring(wiring.picture(config)).iter()}
    assert abs(float(labels["Button ok"].get("y")) - float(labels["7"].get("y"))) < wiring.PITCH / 2
    assert "Button up3" not in labels


def test_the_installer_sets_up_the_pins_and_buses_that_the_picture_shows():
    boot = (REPO / "systemd/steps/boot.sh").read_text()
    config = load_config(None)
    assert f"gpio-shutdown,gpio_pin={wiring.POWER_BUTTON}," in boot
    assert f"base={wiring.FIRST_CHANNEL_BUS}" in boot
    assert [display.bus - wiring.FIRST_CHANNEL_BUS for display in config.displays] == [0, 1, 2]
    assert {"Power-off button", "Printer RX"} <= {wire.part for wire in wiring.wires(config)}
