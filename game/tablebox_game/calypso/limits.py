"""How large a game may grow, whatever its pack holds. Only private results and claims can pile up."""

MOST_NOTES = 60  # the private results that one player keeps
MOST_RECAPPED = 200  # those of the whole table that the ending lists
MOST_REPORTS = 6  # the private results that one player may report in a game
MOST_OPINIONS = 3  # how often each may name a suspect, and how often back a Captain
RESULTS_ON_OFFER = 3  # a player's newest results, which alone can be reported
