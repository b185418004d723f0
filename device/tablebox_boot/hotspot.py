"""The name and password of the box's own network. The password is made on the box, so no two share one."""

import json
import secrets
from pathlib import Path
from typing import NamedTuple

from tablebox_boot import files

FILE_NAME = "hotspot.json"
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is misread on a small display


class HotspotLogin(NamedTuple):
    ssid: str
    password: str


def login(folder: Path) -> HotspotLogin:
    kept = _kept(folder)
    return HotspotLogin(kept["ssid"] or "Tablebox", kept["password"] or kept["made"])


def choose(folder: Path, ssid: str, password: str) -> HotspotLogin:
    """With no password, it goes back to the one that was made for it."""
    files.write(folder / FILE_NAME, json.dumps(_kept(folder) | {"ssid": ssid, "password": password}))
    return login(folder)


def _kept(folder: Path) -> dict[str, str]:
    file = folder / FILE_NAME
    if not file.exists():
        made = "".join(secrets.choice(_LETTERS) for _ in range(10))
        files.write(file, json.dumps({"ssid": "", "password": "", "made": made}))
    return dict(json.loads(file.read_bytes()))
