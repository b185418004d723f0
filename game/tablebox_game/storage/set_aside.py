"""Where anything damaged or replaced is kept. Nothing there is ever overwritten or removed."""

from itertools import count
from pathlib import Path


def set_aside(folder: Path, why: str, *files: Path) -> Path:
    """Makes a new place in the data folder, and moves `files` to it."""
    # Numbered, since a Pi's clock cannot be trusted to give a new name.
    place = next(path for n in count(1) if not any((path := folder / "set-aside" / f"{why}-{n}").glob("*")))
    place.mkdir(mode=0o700, parents=True, exist_ok=True)
    for file in files:
        file.rename(place / file.name)
    return place
