"""The daemon under its unit, with phones on simulated radios."""

import json

from rig.on_the_box import SERVICE_IS_UP, join_the_hotspot, phones, post, table, unit


def test_thirteen_stations_and_a_power_cut_in_mid_game(box):
    box.start()
    join_the_hotspot(box)
    assert [*phones(box, "status", "/health"), *phones(box, "status", "/box")] == [{"status": 403}] * 2
    acknowledged = []
    for move in phones(box, "play"):
        acknowledged.append(move)
        if len(acknowledged) == 30:
            box.qemu.kill()
    box.await_power_off()

    box.start()
    join_the_hotspot(box)
    [after] = phones(box, "repeat", json.dumps(acknowledged))
    assert after["unchanged"]
    assert after["phase"] != "over"
    *moves, last = phones(box, "play")
    assert last["endings"] == [table(box)[1]["result"]["winner"]] * 13
    print(
        f"{len(acknowledged)} acknowledged moves were kept; after {len(moves)} more, 13 streams saw the end"
    )


def test_the_watchdog_and_the_log(box):
    """A frozen daemon, and one that lives but serves no page. The evidence outlasts a pulled plug."""
    box.start()
    before = table(box)
    box.run(f"kill -STOP {unit(box, 'MainPID')}")
    box.wait_until(f"[ $(systemctl show tablebox --value -p NRestarts) = 1 ] && {SERVICE_IS_UP}")
    assert table(box) == before
    box.run("nft 'table ip rig { chain in { type filter hook input priority 0; tcp dport 80 drop; }; }'")
    box.wait_until("[ $(systemctl show tablebox --value -p NRestarts) = 2 ]")
    box.run("sleep 11")
    box.pull_the_plug()
    box.start()
    assert "The watchdog was not fed" in box.run("journalctl -b -1 -u tablebox")
    box.pull_the_plug()
    assert "The watchdog was not fed" in box.report()


def test_stopping_and_powering_off(box):
    box.start()
    box.run("systemctl stop tablebox")
    assert (unit(box, "Result"), unit(box, "ExecMainStatus")) == ("success", "0")
    assert "sudo systemctl start tablebox" in box.run("tablebox doctor", status=1)
    box.run("tablebox backup /root/backup; tablebox restore /root/backup")
    assert box.run("find /var/lib/tablebox ! -user _tablebox") == ""
    box.run("rm /var/lib/tablebox/* -r; systemctl start tablebox")
    post(box, "/mock/press", button="ok", hold=True)
    for button in ("up1", "ok", "ok"):  # round to the last item, then choose and confirm
        post(box, "/mock/press", button=button, hold=False)
    assert box.await_power_off() == 0
    box.power_on()
    assert "Deactivated successfully" in box.run("journalctl -b -1 -u tablebox -n 4")
