"""How a save of any released format becomes one of today's."""

import sqlite3
from collections.abc import Callable, Sequence

APPLICATION_ID = int.from_bytes(b"TBox")

# One SQL statement, or a function for what SQL cannot reach, such as compressed history.
Change = str | Callable[[sqlite3.Connection], None]

_FORMAT_1 = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    "CREATE TABLE parties (id INTEGER PRIMARY KEY, body BLOB NOT NULL)",
    "CREATE TABLE campaigns (id INTEGER PRIMARY KEY, body BLOB NOT NULL)",
    "CREATE TABLE pack_copies (digest TEXT PRIMARY KEY, body BLOB NOT NULL)",
    """CREATE TABLE matches (
        id INTEGER PRIMARY KEY, campaign INTEGER NOT NULL, pack_copy TEXT NOT NULL,
        body BLOB NOT NULL, history BLOB
    )""",
    """CREATE TABLE journal (
        id INTEGER PRIMARY KEY, match INTEGER NOT NULL, move TEXT UNIQUE, undone INTEGER NOT NULL DEFAULT 0,
        body BLOB NOT NULL, snapshot BLOB
    )""",
    """CREATE TABLE shelf (
        name TEXT NOT NULL, revision INTEGER NOT NULL, body BLOB NOT NULL, PRIMARY KEY (name, revision)
    )""",
)

# Entry N takes a save from format N to N + 1. Add to the end; never change one that has been released.
MIGRATIONS: Sequence[Sequence[Change]] = (_FORMAT_1,)
VERSION = len(MIGRATIONS)


def migrate(connection: sqlite3.Connection) -> None:
    """Makes every change that the save lacks, inside the caller's transaction.

    A function must not commit, and so must not call `executescript`.
    """
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    for changes in MIGRATIONS[version:]:
        for change in changes:
            if isinstance(change, str):
                connection.execute(change)
            else:
                change(connection)
    connection.execute(f"PRAGMA user_version = {VERSION}")
