"""Players' names as a small display can show them: legible, short enough for a row, and never two alike."""

import re
import unicodedata
from functools import lru_cache

from tablebox_device.screens.fonts import BOLD, SMALL

_WIDEST = 84


@lru_cache(maxsize=256)
def on_display(seat: str | None, name: str) -> str:
    """A name that loses anything gains its seat's number. So does one that could pass for such a name."""
    kept = " ".join("".join(map(_drawable, name)).split())
    if kept == name and SMALL.width(name) <= _WIDEST and not re.search(r".#\d+$", name):
        return re.sub(r" (?=\d+$)", "\xa0", name)  # "Player 6" is never split over two lines
    number = f"\xa0#{seat.removeprefix('s')}" if seat else "\xa0(left)"
    return SMALL.shorten(kept or ("Seat" if seat else "Guest"), _WIDEST - SMALL.width(number) - 1) + number


def legible(text: str) -> str:
    """For a sentence that cannot be built again, such as a refusal: "?" for what the font lacks."""
    return "".join(one if SMALL.has(one) else _drawable(one) or "?" for one in text)


def _drawable(character: str) -> str:
    unaccented = unicodedata.normalize("NFKD", character)[0]
    for letter in (character, unaccented):
        left_to_right = unicodedata.bidirectional(letter) not in ("R", "AL", "NSM")
        if left_to_right and SMALL.has(letter) and BOLD.has(letter):
            return letter
    return ""
