"""The engine: the games, their packs, and the Table that everything else talks to.

The modules beside this one are what a game is written against, starting with `contract`. Each game is a
folder, listed in `games`. `table` runs one for the people seated, `storage` saves it, `packs` reads and
writes cards, and `simulate` has bots play in bulk.
"""
