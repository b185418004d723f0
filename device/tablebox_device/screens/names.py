"""Players' names as a small display can show them: legible, short enough for a row, and never two alike."""

import re
import unicodedata
from collections.abc import Mapping

from tablebox_device.screens.fonts import BOLD, SMALL

_WIDEST = 84


class Names:
    """Sentences come with names already in them, so those that need it are replaced where they stand."""

    def __init__(self, by_seat: Mapping[str, str]) -> None:
        self.by_seat = by_seat
        self._shown = {name: shown for seat, name in by_seat.items() if (shown := _shown(seat, name)) != name}
        self._any = re.compile("|".join(map(re.escape, sorted(self._shown, key=len, reverse=True))))

    def legible(self, text: str) -> str:
        return self._any.sub(lambda found: self._shown[found[0]], text) if self._shown else text


def _shown(seat: str, name: str) -> str:
    """A name that loses anything gains its seat's number. So does one that could pass for such a name."""
    kept = " ".join("".join(map(_drawable, name)).split())
    if kept == name and SMALL.width(name) <= _WIDEST and not re.search(r".#\d+$", name):
        return re.sub(r" (?=\d+$)", "\xa0", name)  # "Player 6" is never split over two lines
    number = f"\xa0#{seat.removeprefix('s')}"
    return SMALL.shorten(kept or "Seat", _WIDEST - SMALL.width(number) - 1) + number


def _drawable(character: str) -> str:
    unaccented = unicodedata.normalize("NFKD", character)[0]
    for letter in (character, unaccented):
        left_to_right = unicodedata.bidirectional(letter) not in ("R", "AL", "NSM")
        if left_to_right and SMALL.has(letter) and BOLD.has(letter):
            return letter
    return ""
