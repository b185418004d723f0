"""The table as rows. One transaction takes the save from one `SavedTable` to the next."""

import hashlib
import zlib
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.json import encode

from tablebox_game import packs
from tablebox_game.contract import AnyGame
from tablebox_game.errors import Illegal
from tablebox_game.games import game_named
from tablebox_game.storage.database import Damaged, Database, Statement
from tablebox_game.storage.records import Campaign, Line, Match, MoveRecord, Party, Snapshot

T = TypeVar("T")

_NO_MATCH = 0  # where announcements go while no game is on the table
PAGE = 50


class SavedGame(Struct, frozen=True, kw_only=True):
    """The game on the table after `move`, with the id of each thing that it asks."""

    game: AnyGame
    match: Match
    state: Any
    move: MoveRecord
    ids: Mapping[str, str]


class SavedTable(Struct, frozen=True, kw_only=True):
    """All that is needed to carry on after a restart."""

    party: Party = Party()
    campaign: Campaign = Campaign()
    game: SavedGame | None = None
    log: tuple[Line, ...] = ()  # whole when loaded; to be saved, it need hold only the newest


class Receipt(Struct, frozen=True):
    move: MoveRecord
    undone: bool


class Repository:
    """Loads the table at start, saves each change to it, and looks up past moves, games and campaigns.

    `save` writes only what differs between two tables, so a move costs one row.
    """

    def __init__(self, database: Database) -> None:
        self.database = database

    def load(self) -> SavedTable:
        rows = self.database.read("SELECT body FROM parties ORDER BY id DESC LIMIT 1")
        if not rows:
            return SavedTable()
        party = self._decode(rows[0][0], Party)
        campaign = self._decode(
            self._one("SELECT body FROM campaigns WHERE id = ?", party.campaign)[0], Campaign
        )
        saved = self._load_game(party.games) if party.has_game else None
        return SavedTable(party=party, campaign=campaign, game=saved, log=self.log(_match_id(saved)))

    def save(self, before: SavedTable, after: SavedTable, tallied: Campaign) -> None:
        """`tallied` is the campaign with the medals of `before`'s game, kept if that game is put away."""
        self.database.write(
            [*self._put_away(before, after, tallied), *_people(before, after), *_game(before, after)]
        )

    def earlier(self, saved: SavedGame, move_id: str) -> SavedGame:
        """The game as it stood after that move."""
        body, snapshot = self._one("SELECT body, snapshot FROM journal WHERE move = ?", move_id)
        return self._saved_game(saved.game, saved.match, body, self._decode(snapshot, Snapshot))

    def receipt(self, move_id: str) -> Receipt | None:
        """A move of this game or the one before, so that a retry can be told from a new move."""
        rows = self.database.read("SELECT body, undone FROM journal WHERE move = ?", move_id)
        return Receipt(self._decode(rows[0][0], MoveRecord), bool(rows[0][1])) if rows else None

    def history(self, match_id: int) -> tuple[Match, tuple[Line, ...]]:
        rows = self.database.read("SELECT body, history FROM matches WHERE id = ?", match_id)
        if not rows:
            raise Illegal("no_such_match", f"There is no game number {match_id}.")
        body, packed = rows[0]
        lines = self._decode(zlib.decompress(packed), tuple[Line, ...]) if packed else self.log(match_id)
        return self._decode(body, Match), lines

    def campaigns(self) -> list[Campaign]:
        """Newest first."""
        rows = self.database.read("SELECT body FROM campaigns ORDER BY id DESC")
        return [self._decode(body, Campaign) for (body,) in rows]

    def matches(self, campaign: int, before: int) -> list[Match]:
        """A page of a campaign's games, newest first."""
        query = "SELECT body FROM matches WHERE campaign = ? AND id < ? ORDER BY id DESC LIMIT ?"
        return [self._decode(body, Match) for (body,) in self.database.read(query, campaign, before, PAGE)]

    def _load_game(self, match_id: int) -> SavedGame:
        body, copy = self._one(
            "SELECT m.body, p.body FROM matches m JOIN pack_copies p ON digest = pack_copy WHERE id = ?",
            match_id,
        )
        match = self._decode(body, Match)
        try:
            game = game_named(match.game)(packs.decode(copy))
        except (ValueError, LookupError, TypeError, Illegal) as error:
            raise Damaged(self.database.path, "the game's pack cannot be read") from error
        move, stored = self._one(
            "SELECT body, snapshot FROM journal WHERE match = ? AND snapshot NOT NULL "
            "ORDER BY id DESC LIMIT 1",
            match_id,
        )
        snapshot = self._decode(stored, Snapshot)
        return self._saved_game(game, match, move, snapshot)

    def _saved_game(self, game: AnyGame, match: Match, move: bytes, snapshot: Snapshot) -> SavedGame:
        state = self._decode(snapshot.state, game.state_type)
        return SavedGame(
            game=game, match=match, state=state, move=self._decode(move, MoveRecord), ids=snapshot.ids
        )

    def log(self, match_id: int, without: str = "") -> tuple[Line, ...]:
        """Every line of the game on the table that stands, but for those of one move."""
        lines: list[Line] = []
        query = "SELECT move, body FROM journal WHERE match = ? AND NOT undone AND move IS NOT ?"
        for move, body in self.database.read(query, match_id, without):
            lines += self._decode(body, MoveRecord).lines if move else [self._decode(body, Line)]
        return tuple(sorted(lines, key=lambda line: line.n))

    def _put_away(self, before: SavedTable, after: SavedTable, tallied: Campaign) -> Iterator[Statement]:
        """A game that leaves the table keeps its public history, and loses its secrets."""
        old = _match_id(before.game)
        if (old, before.campaign.id) == (_match_id(after.game), after.campaign.id):
            return
        yield "DELETE FROM journal WHERE match != ? OR move IS NULL", (old,)
        if before.game:
            yield (
                "UPDATE matches SET history = ? WHERE id = ?",
                (zlib.compress(encode(self.log(old))), old),
            )
            yield "UPDATE journal SET snapshot = NULL", ()
            yield _row("campaigns", tallied)

    def _one(self, query: str, *values: object) -> Any:
        rows = self.database.read(query, *values)
        if not rows:
            raise Damaged(self.database.path, "a row is missing")
        return rows[0]

    def _decode(self, data: bytes | Raw, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(data, type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError, TypeError) as error:
            # The decoder's own words could quote a secret.
            raise Damaged(self.database.path, f"a stored {shape.__name__} cannot be read") from error


def _match_id(saved: SavedGame | None) -> int:
    return saved.match.id if saved else _NO_MATCH


def _row(table: str, record: Party | Campaign) -> Statement:
    return f"INSERT OR REPLACE INTO {table} (id, body) VALUES (?, ?)", (record.id, encode(record))


def _people(before: SavedTable, after: SavedTable) -> Iterator[Statement]:
    said = before.log[-1].n if before.log else 0
    notices = [line for line in after.log if line.notice and line.n > said]
    if after.party is not before.party or after.campaign is not before.campaign or notices:
        yield _row("parties", after.party)
        yield _row("campaigns", after.campaign)
    for line in notices:
        yield "INSERT INTO journal (match, body) VALUES (?, ?)", (_match_id(after.game), encode(line))


def _game(before: SavedTable, after: SavedTable) -> Iterator[Statement]:
    old, saved = before.game, after.game
    if saved is None or saved == old:
        return
    match = saved.match
    if old is None or old.match.id != match.id:
        copy = packs.encode(saved.game.pack)
        digest = hashlib.sha256(copy).hexdigest()
        yield "INSERT OR IGNORE INTO pack_copies VALUES (?, ?)", (digest, copy)
        yield (
            "INSERT INTO matches VALUES (?, ?, ?, ?, NULL)",
            (match.id, match.campaign, digest, encode(match)),
        )
    elif old.match != match:
        yield "UPDATE matches SET body = ? WHERE id = ?", (encode(match), match.id)
    if old and old.move.previous == saved.move.id:
        yield "UPDATE journal SET undone = 1, snapshot = NULL WHERE move = ?", (old.move.id,)
    snapshot = Snapshot(Raw(encode(saved.state)), saved.ids)
    yield (
        "INSERT INTO journal (match, move, body, snapshot) VALUES (?, ?, ?, ?) "
        "ON CONFLICT (move) DO UPDATE SET body = excluded.body, snapshot = excluded.snapshot",
        (match.id, saved.move.id, encode(saved.move), encode(snapshot)),
    )
