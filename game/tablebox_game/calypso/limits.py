"""How large a game may grow, whatever its pack holds. Private results are all that a pack can pile up."""

MOST_NOTES = 60  # the private results that one player keeps
MOST_RECAPPED = 200  # those of the whole table that the ending lists
