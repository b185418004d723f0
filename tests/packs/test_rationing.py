import threading
from concurrent.futures import ThreadPoolExecutor

from support.client import Client
from support.daemon import running
from tablebox_game.errors import Illegal
from tablebox_web.routes.packs import CHECKS_AT_ONCE


def test_slow_pack_checks_leave_the_table_its_workers(tmp_path, monkeypatch):
    under_way, finish = threading.Barrier(CHECKS_AT_ONCE + 1), threading.Event()

    def slow_read(*_):
        if not finish.is_set():
            under_way.wait(60)
            finish.wait(60)
        raise Illegal("empty_file", "The file is empty.")

    monkeypatch.setattr("tablebox_game.packs.files.read", slow_read)
    with running(tmp_path) as daemon, ThreadPoolExecutor(CHECKS_AT_ONCE) as pool:

        def check():
            return Client(daemon.port).post("/api/packs/check", file="a.csv", data="").status

        slow = [pool.submit(check) for _ in range(CHECKS_AT_ONCE)]
        under_way.wait(60)
        meanwhile = check(), Client(daemon.port).get("/api/view").status
        finish.set()
        assert meanwhile == (429, 200)
        assert [one.result() for one in slow] + [check()] == [400] * (CHECKS_AT_ONCE + 1)
