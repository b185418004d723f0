"""Running the programs that do the work."""

import os
import subprocess
from pathlib import Path

from click import ClickException


def run(*command: str | Path, given: str = "", cwd: Path | None = None) -> str:
    # An ordinary user's PATH lacks sbin on Debian.
    settings = {
        "PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin",
        "LC_ALL": "C.UTF-8",
        "MTOOLS_SKIP_CHECK": "1",
    }
    try:
        done = subprocess.run(
            command, input=given, capture_output=True, encoding="utf-8", cwd=cwd, env=os.environ | settings
        )
    except FileNotFoundError:
        raise ClickException(f"{command[0]} is not installed.") from None
    if done.returncode:
        raise ClickException(f"{Path(command[0]).name} failed:\n{(done.stdout + done.stderr).strip()}")
    return done.stdout
