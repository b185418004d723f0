import signal
import socket
import threading
from configparser import ConfigParser
from functools import partial
from pathlib import Path

import pytest

from support.daemon import running, spawned, wait_for
from tablebox_device.cli.run import checks
from tablebox_device.system import service
from tablebox_game.errors import Refusal

SYSTEMD = Path(__file__).parents[2] / "systemd"


@pytest.fixture
def manager(monkeypatch):
    """Stands where systemd would, on a socket of its own."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("")
        manager.settimeout(60)
        monkeypatch.setenv("NOTIFY_SOCKET", "@" + manager.getsockname()[1:].decode())
        monkeypatch.setenv("WATCHDOG_USEC", "60000")
        yield manager


def test_the_daemon_says_ready_feeds_the_watchdog_and_stops_cleanly(tmp_path, manager):
    with spawned(tmp_path) as process:
        assert [manager.recv(64) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        process.send_signal(signal.SIGTERM)
        while manager.recv(64) != b"STOPPING=1":
            pass
        assert process.wait(60) == 0


def test_the_watchdog_goes_hungry_while_a_check_fails_and_is_fed_once_it_passes(manager):
    failures, mended = [], threading.Event()

    def check():
        if not mended.is_set():
            failures.append(1)
            raise TimeoutError

    with service.supervised(lambda: None, check):
        wait_for(lambda: len(failures) >= 3)
        service.notify("STATUS=so far")
        assert [manager.recv(64) for _ in range(2)] == [b"READY=1", b"STATUS=so far"]
        mended.set()
        assert manager.recv(64) == b"WATCHDOG=1"


def test_the_web_check_passes_only_while_the_server_answers(tmp_path):
    with running(tmp_path) as daemon:
        assert b'"seats"' in service.web_check("0.0.0.0", daemon.port)()
    with socket.create_server(("127.0.0.1", 0)) as deaf, pytest.raises(TimeoutError):
        service.fetch("127.0.0.1", deaf.getsockname()[1], "/api/view", seconds=0.05)


def test_power_off_leaves_the_file_that_the_path_unit_watches(tmp_path, monkeypatch):
    watcher = ConfigParser()
    watcher.read(SYSTEMD / "tablebox-power-off.path")
    setting = f"Environment=TABLEBOX_POWER_OFF_FILE={watcher['Path']['PathExists']}\n"
    assert setting in (SYSTEMD / "tablebox.service").read_text()
    monkeypatch.setenv("TABLEBOX_POWER_OFF_FILE", str(tmp_path / "off"))
    service.power_off()
    assert (tmp_path / "off").exists()


def test_a_box_that_is_not_installed_refuses_to_power_off(monkeypatch):
    monkeypatch.delenv("TABLEBOX_POWER_OFF_FILE", raising=False)
    with pytest.raises(Refusal, match="Only an installed box"):
        service.power_off()


def test_the_watchdog_is_not_fed_while_the_displays_thread_is_stuck(tmp_path, monkeypatch):
    with running(tmp_path) as daemon:
        box, release = daemon.box(), threading.Event()
        for check in checks(daemon):
            check()
        monkeypatch.setattr(box, "ask", partial(box.ask, seconds=0.3))
        monkeypatch.setattr(box.displays, "show", lambda *_: release.wait())
        try:
            with pytest.raises(TimeoutError):
                [check() for check in (*checks(daemon), *checks(daemon))]
        finally:
            release.set()
