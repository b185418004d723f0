"""How large a game may grow, whatever its pack holds. Each limit is far above what a real pack needs.

`flaws` refuses a pack that is sure to pass one. Play holds them all as well, since a stored pack is not
checked again.
"""

from collections.abc import Iterable

MOST_EFFECTS = 400  # that resolve in one move, and that wait for a later one
MOST_FORESEEN = 50  # of those, when a question tries an option to warn of a loss
MOST_CARDS = 10_000  # at the deal, with their copies
MOST_ISSUED = 1000  # black and sealed cards that are out of their piles at once
MOST_IN_HAND = 30
MOST_GOALS = 20
MOST_LASTING = 60
MOST_DRAWN = 30  # cards that take effect on being drawn, in one round, or they could draw each other for ever
MOST_OFFERED = 24  # different cards from a discard pile, and cards or envelopes that a manual card can name
MOST_DISADVANTAGES = 24  # whose piles are shown, and offered for a manual card
DISCARDS_SHOWN = 100
ENVELOPES_SHOWN = 12
GIFTS_SHOWN = 2  # for each of those

_MOST_KEY_BYTES = 1_000_000


def most_cards(keys: Iterable[str]) -> int:
    """A save holds each card's key, so a pack whose names take very many bytes gets fewer cards."""
    return min(MOST_CARDS, _MOST_KEY_BYTES // max([1, *(len(key.encode()) for key in keys)]))
