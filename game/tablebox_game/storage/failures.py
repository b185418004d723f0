"""The ways in which a save cannot be used, and SQLite's and the system's errors turned into them."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tablebox_game.errors import StoreFailure
from tablebox_game.storage.rows import StoredRow

# A plain error means that a table or a column is not as it was made, since every query is our own.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG)


class Damaged(StoreFailure):
    """The file's content is wrong. With a `row`, all else in it may be sound."""

    def __init__(self, path: Path, cause: object, row: StoredRow | None = None) -> None:
        super().__init__("damaged", f"{path} is damaged or is not a Tablebox save ({cause}).")
        self.row = row


class NewerSave(StoreFailure):
    def __init__(self, path: Path, version: int, known: int) -> None:
        super().__init__(
            "newer_save",
            f"{path} was saved by a newer Tablebox (format {version}; this one reads up to {known}), "
            "and was left as it is. Upgrade Tablebox to open it.",
        )


class DiskFailure(StoreFailure):
    """The disk is full, read-only or failing. The file may be sound."""

    def __init__(self, place: str, doing: str, cause: object) -> None:
        cure = "Check that the disk has room and that the folder can be written to."
        super().__init__("storage", f"{place} could not be {doing}: {cause}. {cure}")


@contextmanager
def as_store_failure(path: Path, doing: str, place: str = "The save") -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite quoted a damaged name in its own error
        raise Damaged(path, "its tables are not as they were made") from error
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            raise Damaged(path, error) from error
        raise DiskFailure(place, doing, getattr(error, "strerror", None) or error) from error
