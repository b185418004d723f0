"""Seats, moves, requests, campaigns and each viewer's view. The web layer and the box use only `Table`.

`state` is the table as a value, `seats`, `dealer` and `moves` make the next one, `store` saves it, and
`present` builds the shapes in `views` from it. `move_handler` checks each move, `consent` puts phones'
`requests` to the box, `scheduler` does what happens as time passes, and `save_manager` opens the save and
deals with damage. `league` has what outlasts a night: `scores` counts wins, and `rewriting` takes a name out.
"""

from tablebox_game.table.callers import BOX, Caller, Phone
from tablebox_game.table.table import Reply, Table

__all__ = ["BOX", "Caller", "Phone", "Reply", "Table"]
