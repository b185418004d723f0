"""One box from install to uninstall, in order. `make rig` runs this; `make test` does not."""

import json
import shlex
import tomllib

INSTALL = "/root/tablebox/systemd/install.sh"
OFFLINE = "--wheels /root/wheels"
HOTSPOT_IS_UP = "nmcli -g GENERAL.STATE connection show tablebox | grep -qx activated"
SERVICE_IS_UP = "systemctl is-active --quiet tablebox"
GET_VIEW = "busybox wget -qO- http://127.0.0.1/api/view"
ALL_THAT_IT_WRITES = (
    "find /etc /opt /usr/local /var/lib/tablebox -type f -o -type l 2>/dev/null | grep -i tablebox | sort"
)


def unit(vm, field):
    return vm.run(f"systemctl show tablebox --value -p {field}")


def table(vm):
    view = json.loads(vm.run(GET_VIEW))
    return view["seats"], view["game"]


def settings(vm):
    return tomllib.loads(vm.run("cat /etc/tablebox/config.toml"))


def restart(vm):
    list(vm.lines("systemctl poweroff"))
    vm.qemu.wait(600)
    vm.power_on()


def join_the_hotspot(vm):
    vm.wait_until(HOTSPOT_IS_UP)
    wifi = settings(vm)["wifi"]
    leases = dict(
        map(str.split, vm.run(f"/root/rig/radios phones {wifi['ssid']} {wifi['password']}").splitlines())
    )
    assert len(leases) == 13
    [vm.address] = set(leases.values())


def phones(vm, *arguments):
    for line in vm.lines(shlex.join(["python3", "/root/rig/phones.py", vm.address, *arguments])):
        if line.startswith("{"):
            yield json.loads(line)
        else:
            print(line)


def press(vm, button, hold=False):
    body = shlex.quote(json.dumps({"button": button, "hold": hold}))
    header = "--header 'Content-Type: application/json'"
    list(vm.lines(f"busybox wget -qO- {header} --post-data {body} http://127.0.0.1/mock/press"))


def test_a_dry_run_changes_nothing(vm):
    assert "would write: /etc/systemd/system/tablebox.service" in vm.run(
        f"{INSTALL} --country GB --pins mock --dry-run"
    )
    assert vm.run(ALL_THAT_IT_WRITES) == ""
    vm.run("id tablebox", status=1)


def test_one_command_installs_it_and_the_doctor_finds_nothing_wrong(vm):
    output = vm.run(f"{INSTALL} --country GB --pins mock {OFFLINE}")
    print(output[output.index("== The tablebox user") :])
    assert "skipped: this is not a Raspberry Pi" in output
    assert "Tablebox is up." in output
    assert "All is well." in output
    assert settings(vm)["wifi"]["password"] in output
    assert vm.run("stat -c '%U:%G %a' /etc/tablebox/config.toml /var/lib/tablebox").splitlines() == [
        "root:tablebox 640",
        "tablebox:tablebox 700",
    ]
    print(vm.run("/opt/tablebox/venv/bin/python -V; systemd-analyze security tablebox | tail -1"))


def test_it_starts_at_boot_on_port_80_as_its_own_user(vm):
    restart(vm)
    vm.wait_until(SERVICE_IS_UP)
    assert vm.run(f"ps -o user= -p {unit(vm, 'MainPID')}") == "tablebox"
    assert table(vm) == ([], None)
    assert unit(vm, "NRestarts") == "0"


def test_thirteen_stations_join_at_once_and_play_a_whole_game(vm):
    join_the_hotspot(vm)
    [started] = phones(vm, "start")
    assert len(started["game"]["players"]) == 12
    *moves, last = phones(vm, "play")
    assert last["endings"] == [table(vm)[1]["result"]["winner"]] * 13
    print(f"13 leases; {len(moves)} moves; all 13 streams saw the end")


def test_a_phone_cannot_reach_the_doctors_route_or_the_mock_buttons(vm):
    assert [*phones(vm, "status", "/health"), *phones(vm, "status", "/box")] == [{"status": 403}] * 2


def test_a_power_cut_in_mid_game_loses_no_acknowledged_move(vm):
    list(phones(vm, "start"))
    vm.run("sync /root/cookies.json /root")
    acknowledged = []
    for move in phones(vm, "play"):
        acknowledged.append(move)
        if len(acknowledged) == 30:
            vm.pull_the_plug()
    vm.power_on()
    vm.wait_until(SERVICE_IS_UP)
    join_the_hotspot(vm)
    [after] = phones(vm, "repeat", json.dumps(acknowledged))
    assert after["unchanged"]
    assert after["phase"] != "over"
    print(f"{len(acknowledged)} acknowledged moves, all kept")


def test_the_watchdog_restarts_a_frozen_daemon(vm):
    before = table(vm)
    vm.run(f"kill -STOP {unit(vm, 'MainPID')}")
    seconds = vm.wait_until(f"[ $(systemctl show tablebox --value -p NRestarts) = 1 ] && {SERVICE_IS_UP}")
    assert table(vm) == before
    print(f"back in {seconds:.0f} s")


def test_the_watchdog_restarts_a_daemon_that_lives_but_serves_no_page(vm):
    vm.run("nft 'table ip rig { chain in { type filter hook input priority 0; tcp dport 80 drop; }; }'")
    vm.wait_until("[ $(systemctl show tablebox --value -p NRestarts) = 2 ]")
    vm.run("nft delete table ip rig")
    vm.wait_until(SERVICE_IS_UP)
    assert "The watchdog was not fed" in vm.run("journalctl -b -u tablebox")


def test_it_stops_cleanly_and_the_doctor_says_how_to_start_it(vm):
    vm.run("systemctl stop tablebox")
    assert (unit(vm, "Result"), unit(vm, "ExecMainStatus")) == ("success", "0")
    assert "sudo systemctl start tablebox" in vm.run("tablebox doctor", status=1)
    vm.run("tablebox backup /root/backup; tablebox restore /root/backup")
    assert vm.run("find /var/lib/tablebox ! -user tablebox") == ""
    vm.run("systemctl start tablebox")


def test_running_the_installer_again_needs_no_internet_and_changes_nothing(vm):
    vm.run("sed -i 's/hold_ms = 600/hold_ms = 700/' /etc/tablebox/config.toml")
    fingerprint = f"{ALL_THAT_IT_WRITES} | grep -v -e ^/var -e /lib/python | xargs sha256sum 2>&1 | sha256sum"
    before = table(vm), vm.run(fingerprint)
    assert "Warning" not in vm.run(INSTALL)
    assert (table(vm), vm.run(fingerprint)) == before


def test_an_upgrade_keeps_the_game_and_the_settings(vm):
    before = table(vm), settings(vm)
    vm.run("sed -i 's/^version = .*/version = \"99.0\"/' /root/tablebox/pyproject.toml")
    vm.run(f"{INSTALL} {OFFLINE}")
    assert "99.0" in vm.run("tablebox --version")
    assert (table(vm), settings(vm)) == before
    assert len(vm.run("ls /opt/tablebox/releases").split()) == 1


def test_an_upgrade_that_will_not_start_is_taken_back(vm):
    before = table(vm)
    vm.run("cp -r /root/tablebox /root/broken; echo '1 / 0' >>/root/broken/device/tablebox_device/daemon.py")
    assert "back on the one before" in vm.run(
        f"PIP_COMPILE=false /root/broken/systemd/install.sh {OFFLINE}", status=1
    )
    assert table(vm) == before


def test_changing_network_warns_and_cuts_nobody_off(vm):
    output = vm.run(f"{INSTALL} --network join --ssid 'Café; home' --password 'a \\ long; #one'")
    assert "ends at the next start" in output
    assert [*phones(vm, "status", "/api/view")] == [{"status": 200}]


def test_the_menu_powers_the_box_off(vm):
    vm.wait_until(SERVICE_IS_UP)
    press(vm, "ok", hold=True)
    for button in ("up1", "ok", "ok"):  # round to the last item, then choose and confirm
        press(vm, button)
    assert vm.qemu.wait(300) == 0
    vm.power_on()
    assert "Deactivated successfully" in vm.run("journalctl -b -1 -u tablebox -n 4")


def test_it_joins_a_router_and_serves_at_the_address_that_it_is_given(vm):
    vm.run("/root/rig/radios router 'Café; home' 'a \\ long; #one'")
    vm.wait_until(f"{HOTSPOT_IS_UP} && {SERVICE_IS_UP}")
    vm.address = vm.run("nmcli -g IP4.ADDRESS device show wlan0").partition("/")[0]
    assert vm.address.startswith("192.168.77.")
    assert f"http://{vm.address}/" in vm.run("tablebox doctor")
    assert [*phones(vm, "status", "/api/view")] == [{"status": 200}]


def test_uninstall_leaves_only_games_and_settings_and_purge_leaves_nothing(vm):
    vm.run(f"{INSTALL} --uninstall")
    vm.run(GET_VIEW, status=1)
    left = vm.run(ALL_THAT_IT_WRITES).splitlines()
    assert {"/etc/tablebox/config.toml", "/var/lib/tablebox/tablebox.sqlite3"} <= set(left)
    assert [path for path in left if not path.startswith(("/etc/tablebox/", "/var/lib/tablebox/"))] == []
    vm.run(f"{INSTALL} --uninstall --purge")
    assert vm.run(ALL_THAT_IT_WRITES) == ""
    vm.run("id tablebox", status=1)
