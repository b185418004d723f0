"""What the box says of its network, its start and its health."""

import json

import pytest

from support.box_driver import STARTER, mock_box
from support.client import Client, join
from support.daemon import running, tablebox, wait_for
from support.monkey import check_screen
from tablebox_device.config import Wifi
from tablebox_device.printing import receipts
from tablebox_device.screens.pictures import Code
from tablebox_device.system import network, status
from tablebox_device.system.network import NetworkState
from tablebox_device.system.status import PATIENCE_SECONDS, StatusWatch

HOME, HOTSPOT = Wifi(ssid="Home", password="kitchen-table"), {"ssid": "Tablebox", "password": "mango-4821"}
TYPO = "Line 3 of the settings has no country."


@pytest.fixture
def written(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEBOX_STATUS_FILE", str(file := tmp_path / "status.json"))
    monkeypatch.setattr(status, "_FRESH_SECONDS", 0)

    def write(**fields):
        (draft := tmp_path / "draft").write_text(json.dumps(fields))
        draft.replace(file)

    return write


def test_with_no_address_the_wifi_is_starting_and_later_has_failed(written, monkeypatch):
    now, addresses = [0], []
    monkeypatch.setattr(network, "own_addresses", lambda: addresses)
    watch, seen = StatusWatch(HOME, "0.0.0.0", lambda: now[0]), []
    for seconds, found in (
        (1, []),
        (PATIENCE_SECONDS, []),
        (1, ["10.42.0.1"]),
        (1, []),
        (PATIENCE_SECONDS, []),
    ):
        now[0] += seconds
        addresses[:] = found
        seen.append(watch.network().state)
    assert seen == ["starting", "failed", "up", "starting", "failed"]


def test_no_wifi_code_is_shown_for_a_network_that_failed_while_a_cable_serves(written):
    written(network="failed")
    assert StatusWatch(HOME, "192.0.2.7").network() == ("up", Wifi(ssid="", password=""))


@pytest.mark.parametrize("settings", ["", STARTER], ids=["reference", "starter"])
@pytest.mark.parametrize(("state", "said"), [("starting", "Wi-Fi is starting"), ("failed", "Wi-Fi failed")])
def test_until_the_network_is_up_there_is_no_code_no_ticket_and_no_blame(tmp_path, settings, state, said):
    with mock_box(tmp_path, settings, print_jobs=object()) as box:
        box.context.network = lambda: NetworkState(state, HOME)
        for look in (box.wait, lambda: box.hold("ok"), lambda: box.menu("Print", "Join ticket")):
            look()
            assert said in box.text()
            assert "mobile data" not in box.text()
            assert not any(isinstance(picture, Code) for picture in box.pictures())
            check_screen(box, range(3))


def test_the_displays_and_the_ticket_tell_android_how_to_stay(tmp_path):
    with mock_box(tmp_path, STARTER) as box:
        box.context.network = lambda: NetworkState("up", HOME)
        box.wait()
        (frame,) = box.box.displays.frames().values()
        shown = " ".join(words for beat in range(4) for words, _ in frame._replace(beat=beat).draw().written)
    printed = b" ".join(
        piece.data for piece in receipts.join_ticket(receipts.PaperFormat(200), "http://10.42.0.1/", "Home")
    )
    assert all(word in shown for word in ("Android?", "Don't", "Yes."))
    assert b'tick "Don\'t ask again" and choose Yes' in printed


def test_the_fallback_hotspot_and_a_mistake_at_the_start_reach_every_screen(tmp_path, written):
    with running(tmp_path / "data") as daemon:
        (phone,) = join(daemon.port, 1)
        written(network="up", wifi=HOTSPOT, problems=[TYPO])
        daemon.tick()
        assert phone.get("/api/site").body["wifi"] == {"name": "Tablebox", "password": "mango-4821"}
        assert daemon.box().navigator.context.network().wifi == Wifi(**HOTSPOT)
        assert phone.view()["troubles"] == [TYPO]
        assert TYPO in [
            one["fact"] for one in phone.get("/api/box").body["findings"] if one["verdict"] == "FAIL"
        ]
        assert TYPO in tablebox("doctor", "--mock", "--data", tmp_path / "data").stdout
        phone.do("/api/start", game="fleet")
        daemon.tick()
        assert phone.view()["troubles"] == []


def test_a_phone_is_told_of_a_missing_display_and_never_of_a_press(tmp_path, monkeypatch):
    monkeypatch.setattr("tablebox_device.system.doctor.for_phones.FRESH_SECONDS", 0)
    with running(tmp_path) as daemon:
        phone = Client(daemon.port)

        def findings():
            return [one for one in phone.get("/api/box").body["findings"] if one["part"] != "Storage"]

        before = findings()
        phone.press("up1")
        phone.do("/mock/pin", button="down1", down=True)
        assert findings() == before
        daemon.mock_hardware().i2c.oleds[1].plugged = False
        (found,) = wait_for(lambda: [one for one in findings() if one["verdict"] == "FAIL"])
        assert (found["part"], "wires" in found["cure"]) == ("Display 2", True)
