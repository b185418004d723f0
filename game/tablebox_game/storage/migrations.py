"""How a save of any released format becomes one of today's."""

import sqlite3
from collections.abc import Callable, Sequence

from tablebox_game.storage import snapshots
from tablebox_game.storage.rows import checksum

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


def _pack_snapshots(connection: sqlite3.Connection) -> None:
    query = "SELECT id, match, CAST(snapshot AS BLOB) FROM journal WHERE snapshot NOT NULL ORDER BY id"
    if moves := connection.execute(query).fetchall():
        _, match, deal = moves[0]
        connection.execute("INSERT INTO deals (id, body) VALUES (?, ?)", (match, deal))
        packed = [(snapshots.pack(snapshot, deal), id_) for id_, _, snapshot in moves]
        connection.executemany("UPDATE journal SET snapshot = ? WHERE id = ?", packed)


def _add_checksums(connection: sqlite3.Connection) -> None:
    connection.create_function("checksum_of", -1, lambda table, *values: checksum(table, values))
    for table, columns in {
        "meta": "id, format, changes",
        "parties": "id, body",
        "campaigns": "id, body",
        "pack_copies": "digest, body",
        "matches": "id, campaign, pack_copy, body, history",
        "deals": "id, body",
        "journal": "match, move, undone, body, snapshot",
        "shelf": "name, revision, body",
    }.items():
        connection.execute(f"ALTER TABLE {table} ADD COLUMN checksum INTEGER")
        connection.execute(f"UPDATE {table} SET checksum = checksum_of('{table}', {columns})")


_FORMAT_2 = (
    "CREATE TABLE meta (id INTEGER PRIMARY KEY, format INTEGER NOT NULL, changes INTEGER NOT NULL)",
    "INSERT INTO meta VALUES (1, 2, 0)",
    "CREATE TABLE deals (id INTEGER PRIMARY KEY, body BLOB NOT NULL)",
    _pack_snapshots,
    _add_checksums,
)

# Entry N takes a save from format N to N + 1. Add to the end; never change one that has been released.
MIGRATIONS: Sequence[Sequence[Change]] = (_FORMAT_1, _FORMAT_2)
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
