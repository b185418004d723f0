import signal
import socket

import pytest

from support.client import Client, join
from support.daemon import TABLEBOX, spawned, tablebox, wait_for
from tablebox_device.mock.demo import RESULT_SECONDS, Demo

RUN = ("run", "--mock", "--host", "127.0.0.1")


def refusal(*arguments, status=1):
    done = tablebox(*arguments)
    assert done.returncode == status
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_port_in_use_is_named_and_nothing_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(*RUN, "--port", port, "--data", tmp_path / "data")
    assert not (tmp_path / "data").exists()


def test_a_data_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "data"
    assert f"{folder} cannot be written to" in refusal(*RUN, "--port", 0, "--data", folder)


def test_a_seed_needs_mock_mode(tmp_path):
    assert "--seed needs --mock" in refusal("run", "--seed", 1, "--data", tmp_path, status=2)


def test_a_box_with_no_pins_never_falls_back_to_mock_mode(tmp_path):
    assert "--mock" in refusal("run", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path)


def test_run_prints_its_addresses_refuses_a_twin_and_stops_cleanly(tmp_path):
    with spawned(tmp_path) as process:
        assert f"http://127.0.0.1:{process.port}/box" in process.greeting
        assert "already running" in refusal(*RUN, "--port", 0, "--data", tmp_path)
        stream = join(process.port, 1)[0].stream()
        process.send_signal(signal.SIGTERM)
        assert (process.wait(60), process.stdout.read()) == (0, "")
        stream.close()


def test_the_demo_command_has_bots_playing(tmp_path):
    with spawned(tmp_path, command=(*TABLEBOX, "demo", "fleet")) as process:
        assert wait_for(lambda: Client(process.port).view()["move"])


@pytest.mark.parametrize("game", ["calypso", "fleet"])
def test_a_demo_plays_game_after_game_and_deals_a_person_in(evening_of, game):
    evening = evening_of(0)
    demo = Demo(evening.table, game, lambda: evening.now)

    def watch_until(condition):
        while not condition():
            assert evening.now < 2000
            demo.tick()
            evening.step() if evening.phones and evening.private(seat).prompts else evening.wait(1)

    watch_until(lambda: evening.public.match and evening.public.match.ending)
    evening.wait(RESULT_SECONDS)
    watch_until(lambda: evening.public.match.id == 2)
    seat = evening.join("Zoë")
    demo.tick()
    assert seat in evening.public.game.players
    watch_until(lambda: evening.public.match.ending)
