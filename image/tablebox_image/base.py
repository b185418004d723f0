"""Whether an image will do as the base. The box has no internet, so it can add nothing later."""

import re
from email import message_from_string

from click import ClickException

from tablebox_image.disk import DiskImage
from tablebox_image.wheels import SUITES, Target

PACKAGES = ("python3-venv", "python3-lgpio", "network-manager", "wpasupplicant", "dnsmasq-base", "tzdata")
_ARCHITECTURES = {"aarch64": "arm64", "x86_64": "amd64"}
_LOGIN_FILES = {"ssh", "ssh.txt", "userconf", "userconf.txt", "firstrun.sh", "custom.toml"}
_ROOM = 150_000_000  # for the source and its wheels; the partition grows before they are installed
_ADVICE = "Use Raspberry Pi OS Lite (64-bit), Bookworm or Trixie, just as it was downloaded."


def examine(disk: DiskImage, machine: str) -> Target:
    release = re.search(r"^VERSION_CODENAME=(\w+)", disk.read("/usr/lib/os-release"), re.MULTILINE)
    suite = release[1] if release else "an unknown system"
    if suite not in SUITES:
        raise _refusal(f"is {suite}")
    packages = _installed(disk.read("/var/lib/dpkg/status"))
    if (architecture := packages.get("dpkg", "an unknown processor")) != _ARCHITECTURES[machine]:
        raise _refusal(f"is for {architecture}")
    boot_files = {name.lower() for name in disk.boot_files()}
    missing = [name for name in PACKAGES if name not in packages]
    if missing := missing + sorted({"config.txt", "cmdline.txt"} - boot_files):
        raise _refusal(f"lacks {', '.join(missing)}")
    if "/boot/firmware" not in disk.read("/etc/fstab"):
        raise _refusal("does not mount its boot partition at /boot/firmware")
    if "tablebox" in disk.names("/opt"):
        raise _refusal("already has Tablebox")
    has_password = re.search(r"^[^:]+:[^:!*]", disk.read("/etc/shadow"), re.MULTILINE)
    has_keys = any(name.startswith("ssh_host_") for name in disk.names("/etc/ssh"))
    if has_password or has_keys or boot_files & _LOGIN_FILES:
        raise _refusal("has a login or SSH keys, which every box made from it would share")
    if disk.free_bytes() < _ROOM:
        raise _refusal(f"has less than {_ROOM // 1_000_000} MB free")
    return Target(suite, machine)


def _installed(status: str) -> dict[str, str]:
    """Each package's architecture."""
    entries = map(message_from_string, status.split("\n\n"))
    return {
        one["Package"]: one["Architecture"] for one in entries if one.get("Status", "").endswith(" installed")
    }


def _refusal(fault: str) -> ClickException:
    return ClickException(f"The base {fault}. {_ADVICE}")
