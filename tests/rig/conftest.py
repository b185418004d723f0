"""A Debian VM with no network card, fourteen simulated radios, and the last commit in /root/tablebox."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

import pytest

HERE = Path(__file__).parent
AGENT = """\
[Unit]
After=multi-user.target
[Service]
ExecStart=/usr/bin/python3 /root/rig/agent.py
Restart=on-failure
RestartSec=1
[Install]
WantedBy=multi-user.target
"""
FILES = {
    "etc/hostname": "tablebox\n",
    "etc/hosts": "127.0.0.1 localhost tablebox\n",
    "etc/resolv.conf": "",
    "etc/fstab": "/dev/vda / ext4 defaults,noatime 0 1\n",
    "etc/modules-load.d/rig.conf": "mac80211_hwsim\n",
    "etc/modprobe.d/rig.conf": "options mac80211_hwsim radios=14\n",
    "etc/NetworkManager/conf.d/rig.conf": "[keyfile]\nunmanaged-devices=*,except:interface-name:wlan0\n",
    "etc/systemd/system/rig.service": AGENT,
}


def host(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, **options)


def make_disk(root, scratch):
    tree = scratch / "tree"
    host("cp", "-al", root, tree)
    for name, text in FILES.items():
        (tree / name).unlink(missing_ok=True)  # it is a hard link into the cached root
        (tree / name).write_text(text)
    (tree / "etc/systemd/system/multi-user.target.wants/rig.service").symlink_to("../rig.service")
    shutil.copytree(HERE / "guest", tree / "root/rig")
    commit = host("git", "archive", "--prefix=tablebox/", "HEAD", cwd=HERE.parents[1], capture_output=True)
    host("tar", "-xC", tree / "root", input=commit.stdout)

    source = tree / "root/tablebox"
    project = tomllib.loads((source / "pyproject.toml").read_text())
    python = (root / "usr/bin/python3").readlink().name.removeprefix("python")
    host(
        *(sys.executable, "-m", "pip", "download", "-qq", "--only-binary=:all:", "--python-version", python),
        *("--constraint", source / "constraints.txt", "--dest", tree / "root/wheels"),
        *project["project"]["dependencies"],
        *project["build-system"]["requires"],
    )
    host("mke2fs", "-q", "-t", "ext4", "-d", tree, scratch / "disk", "3G")
    shutil.rmtree(tree)


class Machine:
    def __init__(self, root, scratch):
        self.root, self.scratch = root, scratch
        self.console = root.with_suffix(".log")

    def power_on(self):
        (self.scratch / "port").unlink(missing_ok=True)
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(str(self.scratch / "port"))
            listener.listen()
            listener.settimeout(60)
            self.qemu = subprocess.Popen(self._command(), cwd=self.scratch, stdin=subprocess.DEVNULL)
            port = listener.accept()[0]
        port.settimeout(1800)
        self.port = port.makefile("rw")
        assert self.port.readline() == '"ready"\n', f"It did not boot: see {self.console}"

    def _command(self):
        boot = self.root / "boot"
        return [
            *("qemu-system-x86_64", "-accel", "tcg,thread=multi", "-cpu", "max"),
            *("-m", "1024", "-smp", "2", "-nodefaults", "-display", "none", "-nic", "none"),
            *("-kernel", next(boot.glob("vmlinuz-*")), "-initrd", next(boot.glob("initrd.img-*"))),
            *("-append", "root=/dev/vda rw console=ttyS0 net.ifnames=0 mitigations=off quiet"),
            *("-drive", "file=disk,format=raw,if=virtio", "-serial", f"file:{self.console}"),
            *("-device", "virtio-rng-pci", "-device", "virtio-serial"),
            *("-chardev", "socket,id=rig,path=port", "-device", "virtserialport,chardev=rig,name=rig"),
        ]

    def pull_the_plug(self):
        self.qemu.kill()
        self.qemu.wait()

    def lines(self, command):
        """A command's output as it comes, until it ends or the machine does. Then `status` is set."""
        self.status = None
        print(json.dumps(command), file=self.port, flush=True)
        while (line := self.port.readline()).endswith("\n"):
            if isinstance(message := json.loads(line), int):
                self.status = message
                return
            yield message

    def run(self, command, status=0):
        output = "\n".join(self.lines(command))
        assert self.status == status, f"{command}\n{output}"
        return output

    def wait_until(self, command, seconds=600):
        """Returns how long it took."""
        began = time.monotonic()
        self.run(f"until {command}; do ((SECONDS < {seconds})); sleep 1; done")
        return time.monotonic() - began


@pytest.fixture(scope="module")
def vm():
    root = Path(os.environ["RIG_ROOT"]).absolute()
    with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
        make_disk(root, Path(scratch))
        machine = Machine(root, Path(scratch))
        try:
            machine.power_on()
            yield machine
        finally:
            if machine.qemu.poll() is None and machine.status is not None:
                root.with_suffix(".journal").write_text(machine.run("journalctl --no-pager"))
            machine.pull_the_plug()
