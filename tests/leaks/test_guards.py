import signal
from random import Random

from support.client import Client, join, play_until
from support.daemon import running, spawned
from tablebox_device.config import load_config
from tablebox_device.daemon import Daemon
from tablebox_device.mock.hardware import MockHardware


def test_a_whole_game_and_its_refusals_put_no_token_or_role_in_the_log(tmp_path):
    with spawned(tmp_path) as process:
        phones = join(process.port, 6)
        phones[0].do("/api/start", game="calypso", options={"look_seconds": 0})
        for path in ("/api/answer", "/api/nothing", "/\\x"):
            phones[0].request("POST", path, "{")
        play_until(phones, Random(1))
        process.send_signal(signal.SIGTERM)
        assert process.stdout.read() == ""


def test_a_fault_is_logged_without_what_it_says(tmp_path, monkeypatch, caplog):
    with running(tmp_path) as daemon:
        (phone,) = join(daemon.port, 1)
        secret = f"{phone.cookie} is the Alien"

        def fail(*_):
            raise ValueError(secret)

        monkeypatch.setattr(daemon.table, "end", fail)
        reply = phone.post("/api/end")
    assert "ValueError" in caplog.text
    assert secret not in caplog.text + str(reply)


def test_the_mock_routes_do_not_exist_on_a_real_box(tmp_path, monkeypatch):
    config = load_config(None)
    fakes = MockHardware(config)
    monkeypatch.setattr("tablebox_device.drivers.pins.header_pins", lambda: fakes.factory)
    monkeypatch.setattr("tablebox_device.drivers.displays.connect_i2c", fakes.i2c.connect)
    with Daemon(tmp_path, config, mock=False, host="127.0.0.1", port=0) as daemon:
        client = Client(daemon.port)
        assert client.get("/api/view").status == 200
        replies = (
            client.get("/box"),
            client.get("/mock/display/1.png"),
            client.post("/mock/press", button="ok"),
        )
        assert [reply.status for reply in replies] == [404] * 3
