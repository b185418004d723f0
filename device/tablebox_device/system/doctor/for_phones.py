"""The doctor's findings as the running box makes them for the page "This box"."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from tablebox_device.system.doctor.finding import Finding
from tablebox_device.system.doctor.health import Health

FRESH_SECONDS = 10


class RecentFindings:
    """Call it for the findings. They are kept a while, since making them reads the whole save."""

    def __init__(self, health: Callable[[], Health], data: Path, host: str, port: int) -> None:
        self._health, self._data, self._host, self._port = health, data, host, port
        self._lock = threading.Lock()
        self._found: list[Finding] = []
        self._until = float("-inf")

    def __call__(self) -> list[dict[str, str]]:
        # These load the drivers, which the daemon puts off until it is serving phones.
        from tablebox_device.system.doctor import machine, parts

        with self._lock:
            if time.monotonic() >= self._until:
                health = self._health()
                self._found = [
                    *parts.judge(health, for_guests=True),
                    machine.address(self._host, self._port, needed=not health.mock),
                    *machine.storage(self._data),
                    *machine.power(),
                ]
                self._until = time.monotonic() + FRESH_SECONDS
            return [finding._asdict() for finding in self._found]
