"""The running daemon, as an outside script drives it."""

import base64
import io
import json
import os
import tty

import pytest
from flask import Flask
from PIL import Image

from support.box_driver import config_from
from support.client import Client, join
from support.daemon import running, wait_for
from tablebox_device.config import load_config
from tablebox_device.daemon import Daemon
from tablebox_device.drivers import pins
from tablebox_device.mock.hardware import MockHardware
from tablebox_device.mock.routes import mock_routes


@pytest.fixture
def phone(tmp_path, caplog):
    with running(tmp_path) as daemon:
        (seated,) = join(daemon.port, 1)
        seated.do("/api/start", game="fleet", options={"cards": "table"})
        yield seated
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]


def picture(client, number):
    return Image.open(io.BytesIO(client.get(f"/mock/display/{number}.png").body))


def test_each_press_is_handled_by_the_time_it_returns(phone):
    for button, track, value in [("down1", "mood", 4), ("up2", "war", 1), ("up3", "asteroid", 6)]:
        before = picture(phone, button[-1])
        phone.press(button)
        assert phone.view()["game"]["tracks"][track] == value
        assert picture(phone, button[-1]).tobytes() != before.tobytes()
    phone.press("ok")
    assert phone.view()["game"]["round"] == 2
    phone.press("back")
    assert phone.view()["game"]["round"] == 1


def test_one_press_moves_a_track_whatever_came_just_before(tmp_path):
    def steps(phone, button="up2", by=1):
        before = phone.view()["game"]["tracks"]["war"]
        phone.press(button)
        assert phone.view()["game"]["tracks"]["war"] == before + by

    with running(tmp_path) as daemon:
        (phone,) = join(daemon.port, 1)
        phone.press("ok", hold=True)
        for before in (
            lambda: phone.do("/api/start", game="fleet", options={"cards": "table"}),
            lambda: phone.do("/api/track", track="mood", by=1, request="one"),
            lambda: phone.do("/api/undo"),
            lambda: phone.press("ok"),
            lambda: phone.post("/api/end"),
        ):
            before()
            steps(phone)
    with running(tmp_path) as daemon:
        script = Client(daemon.port)
        while script.view()["game"]["phase"] != "over":
            steps(script)
    with running(tmp_path) as daemon:
        script = Client(daemon.port)
        steps(script, "back", -1)
        steps(script)
        steps(script, "back", -1)
        steps(script, "down2", -1)


def test_one_ok_confirms_a_request_and_back_cancels_it(phone):
    for button, ended in [("back", False), ("ok", True)]:
        assert phone.post("/api/end").status == 202
        phone.press(button)
        assert (phone.view()["game"] is None) == ended


def test_holding_ok_opens_the_menu_and_ends_no_round(phone):
    before = picture(phone, 2)
    phone.press("ok", hold=True)
    assert phone.view()["game"]["round"] == 1
    assert picture(phone, 2).tobytes() != before.tobytes()


def test_a_picture_at_rest_is_what_the_bus_carried(phone):
    phone.press("up2")
    for number, display in enumerate(phone.get("/mock/state").body["displays"], 1):
        live = Image.open(io.BytesIO(base64.b64decode(display["picture"].partition(",")[2])))
        assert (live.size, live.tobytes()) == ((128, 64), picture(phone, number).tobytes())


def test_the_doctor_is_told_of_a_display_that_was_pulled_out(phone):
    phone.do("/mock/plug", display=2, plugged=False)
    assert [bool(display["trouble"]) for display in phone.get("/health").body["displays"]] == [
        False,
        True,
        False,
    ]


def test_bad_presses_and_displays_are_refused(phone):
    assert phone.post("/mock/press", button="left").status == 400
    assert phone.post("/mock/press", button="ok", hold="yes").status == 400
    assert [phone.get(f"/mock/display/{number}.png").status for number in (0, 4)] == [404, 404]


@pytest.mark.parametrize(("anywhere", "status"), [(False, 403), (True, 200)])
def test_another_machine_is_turned_away_unless_configured(tmp_path, anywhere, status):
    config = config_from(tmp_path, f"[web]\nmock_clients_anywhere = {json.dumps(anywhere)}")
    app = Flask(__name__)
    app.register_blueprint(mock_routes(config, None, None, None))
    guest = app.test_client()
    guest.environ_base["REMOTE_ADDR"] = "10.42.0.7"
    assert [guest.get(path).status_code for path in ("/box", "/mock/paper")] == [status] * 2
    if not anywhere:
        assert guest.post("/mock/press", json={"button": "ok"}).status_code == 403


def test_a_real_box_has_no_mock_routes(tmp_path, monkeypatch):
    config = config_from(tmp_path, "[[display]]\nbus = 9999")
    monkeypatch.setattr(pins, "header_pins", lambda: MockHardware(load_config(None)).factory)
    with Daemon(tmp_path / "data", config, mock=False, host="127.0.0.1", port=0) as daemon:
        client = Client(daemon.port)
        assert client.get("/api/view").status == 200
        assert [client.get(path).status for path in ("/box", "/mock/state", "/mock/display/1.png")] == [
            404
        ] * 3
        assert client.post("/mock/press", button="ok").status == 404


def test_a_key_on_the_serial_pad_moves_a_track(tmp_path):
    far, near = os.openpty()
    tty.setraw(near)
    config_from(tmp_path, f'[pad]\nport = "{os.ttyname(near)}"')
    with (
        os.fdopen(far, "r+b", 0) as pad,
        os.fdopen(near),
        running(tmp_path / "data", tmp_path / "config.toml") as daemon,
    ):
        (phone,) = join(daemon.port, 1)
        phone.do("/api/start", game="fleet", options={"cards": "table"})
        wait_for(lambda: b"HELLO" in pad.readline())
        pad.write(b"HELLO tablepad 1 test 8\nDOWN 3\nUP 3\n")
        wait_for(lambda: phone.view()["game"]["tracks"]["war"] == 1)
