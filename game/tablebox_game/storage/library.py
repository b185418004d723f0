"""The packs that a game can be started with: the built-in ones, and each revision of users' own."""

from contextlib import closing
from pathlib import Path

from msgspec import Struct

from tablebox_game import packs
from tablebox_game.cards import Pack
from tablebox_game.errors import Clash, Illegal
from tablebox_game.games import GAMES, games_with_cards
from tablebox_game.phrases import nearest, tidy
from tablebox_game.storage.database import FILE_NAME, Database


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
        return closing(cls(Database(folder / FILE_NAME)))

    def close(self) -> None:
        self._database.close()

    def listing(self) -> list[PackSummary]:
        newest = self._database.read("SELECT body, max(revision) FROM shelf GROUP BY name ORDER BY name")
        found = [(packs.builtin(game), 0) for game in games_with_cards()] + [
            (packs.decode(body), n) for body, n in newest
        ]
        return [PackSummary(pack.name, pack.game, pack.about, len(pack.entries), n) for pack, n in found]

    def get(self, name: str) -> Pack:
        if tidy(name) in GAMES:
            return packs.builtin(tidy(name))
        rows = self._database.read(
            "SELECT body FROM shelf WHERE ? IN (name, name || '@' || revision) "
            "ORDER BY revision DESC LIMIT 1",
            tidy(name),
        )
        if not rows:
            near = nearest(name, (summary.name for summary in self.listing()))
            hint = f' Did you mean "{near}"?' if near else ""
            raise Illegal("no_such_pack", f'There is no pack called "{name[:60]}".{hint}')
        return packs.decode(rows[0][0])

    def check_name(self, pack: Pack) -> None:
        if tidy(pack.name) in GAMES:
            raise Clash("built_in", f'"{pack.name}" is a built-in pack. Give yours another name.')
        if "@" in pack.name:
            raise Illegal("bad_pack_name", 'A pack\'s name cannot hold "@", which marks an earlier revision.')

    def add(self, pack: Pack) -> None:
        """`pack` has no flaws. One of the same name stays, as an earlier revision."""
        self.check_name(pack)
        query = "INSERT INTO shelf SELECT ?, coalesce(max(revision), 0) + 1, ? FROM shelf WHERE name = ?"
        self._database.write([(query, (tidy(pack.name), packs.encode(pack), tidy(pack.name)))])
