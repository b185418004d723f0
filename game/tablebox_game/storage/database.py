"""The SQLite file: opening it, writing durably, and copying it whole."""

import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from tablebox_game.errors import StoreFailure
from tablebox_game.storage import migrations

FILE_NAME = "tablebox.sqlite3"
# Play touches few pages. The default cache would only fill with old games as the save is checked and copied.
_SMALL_CACHE = "PRAGMA cache_size = 32"


Statement = tuple[str, Sequence[object]]


class Damaged(StoreFailure):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__("damaged", f"{path} is damaged or is not a Tablebox save ({cause}).")


class Database:
    """One connection, which any thread may use."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self._lock = threading.Lock()
        with self._failures("opened"):
            if not read_only:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                if path.exists():
                    # Read-only first, so that a newer or damaged save is left as it is.
                    Database(path, read_only=True).close()
                else:
                    path.touch(0o600)
            address = f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rw'}"
            self._connection = sqlite3.connect(
                address, uri=True, isolation_level=None, check_same_thread=False
            )
            try:
                self.read(_SMALL_CACHE)
                self._check() if read_only else self._prepare()
            except BaseException:
                self._connection.close()
                raise

    @property
    def version(self) -> int:
        return int(self.read("PRAGMA user_version")[0][0])

    def read(self, query: str, *values: object) -> list[Any]:
        with self._lock, self._failures("read"):
            return self._connection.execute(query, values).fetchall()

    def write(self, statements: Iterable[Statement]) -> None:
        """All of them are on disk when this returns, or none of them counts."""
        with self._transaction():
            for query, values in statements:
                self._connection.execute(query, values)

    def copy_to(self, target: Path) -> None:
        """Writes one self-contained file, which takes `target`'s place only when it is whole."""
        draft = target.with_name(f".{target.name}.part")
        with self._lock, self._failures("copied", target):
            draft.unlink(missing_ok=True)
            draft.touch(0o600)
            try:
                with closing(sqlite3.connect(draft)) as copy:
                    copy.execute(_SMALL_CACHE)
                    self._connection.backup(copy)
                    copy.execute("PRAGMA journal_mode = DELETE")
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
            _sync(target.parent)

    def fill_from(self, source: "Database") -> None:
        """Replaces all that it holds, in one transaction."""
        with self._lock, self._failures("written"):
            source._connection.backup(self._connection)
        self._prepare()

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _check(self) -> None:
        if self.version > migrations.VERSION:
            raise StoreFailure(
                "newer_save",
                f"{self.path} was saved by a newer Tablebox (format {self.version}; this one reads up to "
                f"{migrations.VERSION}), and was left as it is. Upgrade Tablebox to open it.",
            )
        if self.read("SELECT 1 FROM sqlite_schema") and self.read("PRAGMA application_id") != [
            (migrations.APPLICATION_ID,)
        ]:
            raise Damaged(self.path, "another program wrote it")
        if (verdict := self.read("PRAGMA integrity_check(1)")[0][0]) != "ok":
            raise Damaged(self.path, " ".join(verdict.split()))

    def _prepare(self) -> None:
        self.read("PRAGMA journal_mode = WAL")
        self.read("PRAGMA synchronous = FULL")  # NORMAL loses acknowledged moves in a power cut
        if self.version < migrations.VERSION:
            with self._transaction():
                migrations.migrate(self._connection)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._lock, self._failures("written"), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _failures(self, doing: str, path: Path | None = None) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "no such table" in str(error):
                raise Damaged(self.path, error) from error
            cause = getattr(error, "strerror", None) or error
            place = f"The save at {path or self.path}" if doing in ("opened", "copied") else "The save"
            cure = "Check that the disk has room and that the folder can be written to."
            raise StoreFailure("storage", f"{place} could not be {doing}: {cause}. {cure}") from error


def _sync(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
