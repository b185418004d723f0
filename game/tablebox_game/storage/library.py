"""The packs that a game can be started with: the built-in ones, and each revision of users' own."""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from tablebox_game import packs
from tablebox_game.cards import Pack
from tablebox_game.errors import Clash, Illegal
from tablebox_game.games import GAMES, games_with_cards
from tablebox_game.phrases import nearest, tidy
from tablebox_game.storage import rows
from tablebox_game.storage.database import FILE_NAME, Database
from tablebox_game.storage.failures import Damaged
from tablebox_game.storage.rows import Statement, StoredRow


class PackSummary(Struct, frozen=True):
    name: str
    game: str
    about: str
    entries: int
    revision: int  # 0 is built in. An earlier one is fetched as "NAME@REVISION"


class PackLibrary:
    """Finds a pack by name, and stores users' own. Adding one never overwrites: it makes a new revision."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @classmethod
    def at(cls, folder: Path) -> closing["PackLibrary"]:
        """For a command, which may run beside the daemon."""
        if (path := folder / FILE_NAME).exists():
            Database(path, "read").close()
        return closing(cls(Database(path, "live")))

    def close(self) -> None:
        self._database.close()

    def listing(self) -> list[PackSummary]:
        """A damaged pack is left out."""
        found = [(packs.builtin(game), 0) for game in games_with_cards()]
        newest = (
            "WHERE (name, revision) IN (SELECT name, max(revision) FROM shelf GROUP BY name) ORDER BY name"
        )
        for row in self._database.rows("shelf", newest):
            with suppress(Damaged):
                found.append((stored_pack(self._database, row), row.get("revision")))
        return [PackSummary(pack.name, pack.game, pack.about, len(pack.entries), n) for pack, n in found]

    def get(self, name: str) -> Pack:
        if tidy(name) in GAMES:
            return packs.builtin(tidy(name))
        newest = "WHERE ? IN (name, name || '@' || revision) ORDER BY revision DESC LIMIT 1"
        if not (found := self._database.rows("shelf", newest, tidy(name))):
            near = nearest(name, (summary.name for summary in self.listing()))
            hint = f' Did you mean "{near}"?' if near else ""
            raise Illegal("no_such_pack", f'There is no pack called "{name[:60]}".{hint}')
        return stored_pack(self._database, found[0])

    def check_name(self, pack: Pack) -> None:
        if tidy(pack.name) in GAMES:
            raise Clash("built_in", f'"{pack.name}" is a built-in pack. Give yours another name.')
        if "@" in pack.name:
            raise Illegal("bad_pack_name", 'A pack\'s name cannot hold "@", which marks an earlier revision.')

    def add(self, pack: Pack) -> None:
        """`pack` has no flaws. One of the same name stays, as an earlier revision."""
        self.check_name(pack)
        self._database.write(self._next_revision(pack))

    def revision(self, name: str) -> int:
        """The newest revision of a pack of one's own, or 0."""
        ((last,),) = self._database.read("SELECT max(revision) FROM shelf WHERE name = ?", tidy(name))
        return last or 0

    def _next_revision(self, pack: Pack) -> Iterator[Statement]:
        # Read within the transaction, since a command may be adding one beside the daemon.
        yield rows.insert("shelf", tidy(pack.name), self.revision(pack.name) + 1, packs.encode(pack))


def stored_pack(database: Database, row: StoredRow) -> Pack:
    """From a row of `shelf` or `pack_copies`."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, Illegal):
        if row.sound:
            return packs.decode(row.get("body"))
    raise database.damaged("a pack cannot be read", row)
