"""The file from which the daemon learns how the start went. Two units each write their own part of it."""

import fcntl
import json
from collections.abc import Sequence
from typing import Any, Literal

from tablebox_boot import files
from tablebox_boot.host import Host
from tablebox_boot.hotspot import HotspotLogin
from tablebox_boot.problems import StartProblem

Writer = Literal["start", "network"]
WifiStage = Literal["starting", "up", "failed"]


def publish(
    host: Host,
    writer: Writer,
    problems: Sequence[StartProblem] = (),
    network: WifiStage | None = None,
    wifi: HotspotLogin | None = None,
) -> None:
    """Replaces all that this writer said before."""
    own = {
        "network": network,
        "wifi": wifi and wifi._asdict(),
        "problems": [problem._asdict() for problem in problems],
    }
    host.status.parent.mkdir(parents=True, exist_ok=True)
    with host.status.with_name("lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        files.write(host.status.with_name(f"{writer}.json"), json.dumps(own))
        start, watch = read(host, "start"), read(host, "network")
        whole = {key: start.get(key) or watch.get(key) for key in ("network", "wifi")}
        whole["problems"] = [*start.get("problems", ()), *watch.get("problems", ())]
        # It can hold a password, so only those who may read the settings may read it.
        config = host.settings / "config.toml"
        files.write(host.status, json.dumps(whole), 0o640, config.stat().st_gid if config.exists() else -1)


def read(host: Host, writer: Writer) -> dict[str, Any]:
    part = host.status.with_name(f"{writer}.json")
    return dict(json.loads(part.read_bytes())) if part.exists() else {}
