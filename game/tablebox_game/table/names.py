"""Which names are allowed, and which look alike."""

import re
import unicodedata
from functools import lru_cache

from tablebox_game.errors import Illegal

MAX_NAME = 20

# These draw nothing, though Unicode files them under letters, marks or symbols.
_BLANKS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# These would turn the rest of a sentence round.
_DIRECTIONS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def clean_name(typed: str) -> str:
    name = _DIRECTIONS.sub("", typed).strip()
    if len(unicodedata.normalize("NFC", name)) > MAX_NAME:
        raise Illegal("bad_name", f"That name is too long: use at most {MAX_NAME} characters.")
    if any(unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") for character in name):
        raise Illegal("bad_name", "A name cannot hold line breaks or control characters.")
    if not likeness(name):
        raise Illegal("bad_name", f"Type a name of 1 to {MAX_NAME} characters.")
    return name


@lru_cache(maxsize=256)
def likeness(name: str) -> str:
    """Equal for names that differ only in case, spacing, Unicode form or invisible characters."""
    plain = _BLANKS.sub("", unicodedata.normalize("NFKD", name))
    seen = "".join(c for c in plain if not c.isspace() and unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFKC", seen.casefold())
