"""Each scene starts from a copy of a snapshot. Snapshots are kept until the source or the guest changes."""

import hashlib
import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from rig import stand_in
from rig.machine import Machine, copy_card
from rig.on_the_box import phones

REPO = Path(__file__).parents[2]
INPUTS = ("pyproject.toml", "constraints.txt", "game", "web", "device", "systemd", "image", "tests/rig/guest")


def pytest_runtest_logreport(report):
    """A run is long, so a failure is shown when it happens."""
    if report.failed:
        print(f"\n{report.longreprtext}")


def build(*arguments):
    settings = os.environ | {"PYTHONPATH": str(REPO / "image")}
    stand_in.host(sys.executable, "-m", "tablebox_image", *arguments, "--machine", "x86_64", env=settings)


@pytest.fixture(scope="session")
def root():
    return Path(os.environ["RIG_ROOT"]).absolute()


@pytest.fixture(scope="session")
def snapshots(root):
    files = sorted(
        file for part in INPUTS for file in (REPO / part, *(REPO / part).rglob("*")) if file.is_file()
    )
    inputs = [Path(stand_in.__file__), *(file for file in files if file.suffix != ".pyc")]
    folder = (
        root.with_suffix(".snapshots")
        / hashlib.sha256(b"".join(map(Path.read_bytes, inputs))).hexdigest()[:12]
    )
    if not folder.exists():
        shutil.rmtree(folder.parent, ignore_errors=True)
        (draft := folder.with_suffix(".part")).mkdir(parents=True)
        stand_in.make(root, draft / "base.img")
        build("image", draft / "base.img", "--out", draft)
        build("update", "--out", draft)
        draft.replace(folder)
    return folder


@pytest.fixture(scope="session")
def update(snapshots):
    return next(snapshots.glob("*.update"))


@contextmanager
def machine(root, snapshot):
    vm = Machine(root, snapshot)
    try:
        yield vm
    finally:
        if vm.qemu and vm.qemu.poll() is None and vm.status is not None:
            root.with_suffix(".journal").write_text("\n".join(vm.lines("journalctl --no-pager")))
        vm.pull_the_plug()


@pytest.fixture
def plain_os(root, snapshots):
    """The stand-in, with no Tablebox."""
    with machine(root, snapshots / "base.img") as vm:
        yield vm


@pytest.fixture
def new_card(root, snapshots):
    """As `make image` made it."""
    with machine(root, next(snapshots.glob("tablebox-*.img"))) as vm:
        yield vm


@pytest.fixture(scope="session")
def first_boot(root, snapshots):
    """The snapshot after a first boot, with a game begun. Returns what that boot logged."""
    log = snapshots / "first-boot.log"
    if not log.exists():
        with machine(root, next(snapshots.glob("tablebox-*.img"))) as vm:
            vm.edit_settings(country="gb")
            said = vm.start()
            vm.address = "127.0.0.1"
            [started] = phones(vm, "start")
            assert len(started["game"]["players"]) == 12
            vm.power_off()
            copy_card(vm.disk, snapshots / "in-use.img")
        log.write_text(said)
    return log.read_text()


@pytest.fixture
def box(root, snapshots, first_boot):
    """Switched off, with twelve players in a game."""
    with machine(root, snapshots / "in-use.img") as vm:
        yield vm
