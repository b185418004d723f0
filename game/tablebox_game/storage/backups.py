"""The data folder: the save, its last good copy, and whatever was set aside. Nothing here is ever overwritten
but the last good copy, by a newer good one."""

from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path

from tablebox_game.errors import Clash, Illegal
from tablebox_game.storage.database import FILE_NAME, Damaged, Database
from tablebox_game.storage.repository import Repository, SavedTable


class Backups:
    """Opens a data folder's save, and makes and restores copies of it.

    The daemon calls `open` once and `keep_good_copy` as it runs. `tablebox backup` and `tablebox restore`
    use the methods of those names.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._live = folder / FILE_NAME
        self._last_good = folder / "last-good.sqlite3"
        self._offered = folder / "offered.sqlite3"
        self.found_damage = False

    @property
    def on_offer(self) -> bool:
        return self._offered.exists()

    def open(self) -> tuple[Repository, SavedTable]:
        """A damaged save is set aside for an empty one, and its last good copy goes on offer."""
        try:
            if self._last_good.exists() and not (self._live.exists() and self._live.stat().st_size):
                raise Damaged(self._live, "it is empty")
            return self._open()
        except Damaged:
            self.found_damage = True
            if self._last_good.exists():
                self.decline()
                self._last_good.rename(self._offered)
            self._set_aside("damaged", *self._folder.glob(f"{FILE_NAME}*"))
            return self._open()

    def keep_good_copy(self) -> None:
        self._copy_to(self._last_good)

    def backup(self, target: Path) -> None:
        """Safe beside a running daemon: it reads on a connection of its own."""
        if not self._live.exists():
            raise Clash("no_save", f"Nothing is stored in {self._folder} yet.")
        if target.resolve() == self._live.resolve():
            raise Illegal("bad_target", f"{target} is the save itself. Choose another file.")
        if target.is_file() and target.stat().st_size:
            try:
                Database(target, read_only=True).close()
            except Damaged:
                raise Illegal(
                    "bad_target", f"{target} exists and is not a backup. Choose another file."
                ) from None
        self._copy_to(target)

    def restore(self, source: Path, repository: Repository) -> Path:
        """Fills the save from a backup, and returns where what it held was put."""
        if not source.is_file():
            raise Illegal("no_backup", f"There is no file at {source}.")
        with closing(Database(source, read_only=True)) as backup:
            if backup.version == 0:
                raise Damaged(source, "it is empty")
            self._try_out(backup)
            kept = self._set_aside("replaced") / FILE_NAME
            repository.database.copy_to(kept)
            repository.database.fill_from(backup)
        return kept

    def recover(self, repository: Repository) -> None:
        if not self.on_offer:
            raise Clash("no_recovery", "There is no copy to put back.")
        self.restore(self._offered, repository)
        self.decline()

    def decline(self) -> None:
        if self.on_offer:
            self._set_aside("last-good", self._offered)

    def _copy_to(self, target: Path) -> None:
        with closing(Database(self._live, read_only=True)) as database:
            database.copy_to(target)

    def _open(self) -> tuple[Repository, SavedTable]:
        with ExitStack() as on_failure:
            repository = Repository(on_failure.enter_context(closing(Database(self._live))))
            saved = repository.load()
            on_failure.pop_all()
        return repository, saved

    def _try_out(self, backup: Database) -> None:
        """Migrates and loads a copy, so that a backup which cannot be played replaces nothing."""
        trial = self._folder / "trial.sqlite3"
        try:
            backup.copy_to(trial)
            with closing(Database(trial)) as database:
                Repository(database).load()
        except Damaged as damage:
            raise Damaged(backup.path, "its table cannot be read") from damage
        finally:
            for file in self._folder.glob(f"{trial.name}*"):
                file.unlink()

    def _set_aside(self, why: str, *files: Path) -> Path:
        # Numbered, since a Pi's clock cannot be trusted to give a new name.
        place = next(
            path for n in count(1) if not (path := self._folder / "set-aside" / f"{why}-{n}").exists()
        )
        place.mkdir(mode=0o700, parents=True)
        for file in files:
            file.rename(place / file.name)
        return place
