"""A room as rows: one transaction takes the save from one room to the next."""

import hashlib
import zlib
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.json import encode

from tablebox_game import packs
from tablebox_game.contract import AnyGame
from tablebox_game.errors import Illegal
from tablebox_game.games import game_named
from tablebox_game.table.database import Damaged, Database, Statement
from tablebox_game.table.records import Campaign, Line, Match, Move, Party, Snapshot
from tablebox_game.table.room import LOG_LINES, Play, Room, ask_key

T = TypeVar("T")

_NO_MATCH = 0  # where announcements go while no game is on the table
PAGE = 50


class Receipt(Struct, frozen=True):
    move: Move
    undone: bool


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database

    def load(self) -> Room:
        rows = self.database.read("SELECT body FROM parties ORDER BY id DESC LIMIT 1")
        if not rows:
            return Room()
        party = self._decode(rows[0][0], Party)
        campaign = self._decode(
            self._one("SELECT body FROM campaigns WHERE id = ?", party.campaign)[0], Campaign
        )
        play = self._load_play(party.games) if party.has_game else None
        return Room(party=party, campaign=campaign, play=play, log=self.log(_match_id(play)))

    def save(self, before: Room, after: Room) -> None:
        self.database.write([*self._put_away(before, after), *_people(before, after), *_game(before, after)])

    def earlier(self, play: Play, move_id: str) -> Play:
        """The game as it stood after that move, with nothing asked yet."""
        body, snapshot = self._one("SELECT body, snapshot FROM journal WHERE move = ?", move_id)
        return self._play(play.game, play.match, body, self._decode(snapshot, Snapshot))

    def receipt(self, move_id: str) -> Receipt | None:
        """A move of this game or the one before, so that a retry can be told from a new move."""
        rows = self.database.read("SELECT body, undone FROM journal WHERE move = ?", move_id)
        return Receipt(self._decode(rows[0][0], Move), bool(rows[0][1])) if rows else None

    def log(self, match_id: int, without: str = "") -> tuple[Line, ...]:
        # A move may have no lines, so more rows are read than lines are wanted.
        return self._journal(match_id, without, rows=4 * LOG_LINES)[-LOG_LINES:]

    def history(self, match_id: int) -> tuple[Match, tuple[Line, ...]]:
        rows = self.database.read("SELECT body, history FROM matches WHERE id = ?", match_id)
        if not rows:
            raise Illegal("no_such_match", f"There is no game number {match_id}.")
        body, packed = rows[0]
        lines = self._decode(zlib.decompress(packed), tuple[Line, ...]) if packed else self._journal(match_id)
        return self._decode(body, Match), lines

    def campaigns(self) -> list[Campaign]:
        """Newest first."""
        rows = self.database.read("SELECT body FROM campaigns ORDER BY id DESC")
        return [self._decode(body, Campaign) for (body,) in rows]

    def matches(self, campaign: int, before: int) -> list[Match]:
        """A page of a campaign's games, newest first."""
        query = "SELECT body FROM matches WHERE campaign = ? AND id < ? ORDER BY id DESC LIMIT ?"
        return [self._decode(body, Match) for (body,) in self.database.read(query, campaign, before, PAGE)]

    def _load_play(self, match_id: int) -> Play:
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
        return self._play(game, match, move, snapshot).asking(snapshot.ids)

    def _play(self, game: AnyGame, match: Match, move: bytes, snapshot: Snapshot) -> Play:
        state = self._decode(snapshot.state, game.state_type)
        return Play(game=game, match=match, state=state, move=self._decode(move, Move))

    def _journal(self, match_id: int, without: str = "", rows: int = -1) -> tuple[Line, ...]:
        lines: list[Line] = []
        query = (
            "SELECT move, body FROM journal WHERE match = ? AND NOT undone AND move IS NOT ? "
            "ORDER BY id DESC LIMIT ?"
        )
        for move, body in self.database.read(query, match_id, without, rows):
            lines += self._decode(body, Move).lines if move else [self._decode(body, Line)]
        return tuple(sorted(lines, key=lambda line: line.n))

    def _put_away(self, before: Room, after: Room) -> Iterator[Statement]:
        """A game that leaves the table keeps its public history, and loses its secrets."""
        old = _match_id(before.play)
        if (old, before.campaign.id) == (_match_id(after.play), after.campaign.id):
            return
        yield "DELETE FROM journal WHERE match != ? OR move IS NULL", (old,)
        if before.play:
            yield (
                "UPDATE matches SET history = ? WHERE id = ?",
                (zlib.compress(encode(self._journal(old))), old),
            )
            yield "UPDATE journal SET snapshot = NULL", ()
            yield _row("campaigns", before.tallied)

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


def _match_id(play: Play | None) -> int:
    return play.match.id if play else _NO_MATCH


def _row(table: str, record: Party | Campaign) -> Statement:
    return f"INSERT OR REPLACE INTO {table} (id, body) VALUES (?, ?)", (record.id, encode(record))


def _people(before: Room, after: Room) -> Iterator[Statement]:
    notices = [line for line in after.log if line.notice and line.n > before.said]
    if after.party is not before.party or after.campaign is not before.campaign or notices:
        yield _row("parties", after.party)
        yield _row("campaigns", after.campaign)
    for line in notices:
        yield "INSERT INTO journal (match, body) VALUES (?, ?)", (_match_id(after.play), encode(line))


def _game(before: Room, after: Room) -> Iterator[Statement]:
    old, play = before.play, after.play
    if play is None or play is old:
        return
    match = play.match
    if old is None or old.match.id != match.id:
        copy = packs.encode(play.game.pack)
        digest = hashlib.sha256(copy).hexdigest()
        yield "INSERT OR IGNORE INTO pack_copies VALUES (?, ?)", (digest, copy)
        yield (
            "INSERT INTO matches VALUES (?, ?, ?, ?, NULL)",
            (match.id, match.campaign, digest, encode(match)),
        )
    elif old.match != match:
        yield "UPDATE matches SET body = ? WHERE id = ?", (encode(match), match.id)
    if old and old.move.previous == play.move.id:
        yield "UPDATE journal SET undone = 1, snapshot = NULL WHERE move = ?", (old.move.id,)
    snapshot = Snapshot(Raw(encode(play.state)), {ask_key(ask): id_ for id_, ask in play.open.items()})
    yield (
        "INSERT INTO journal (match, move, body, snapshot) VALUES (?, ?, ?, ?) "
        "ON CONFLICT (move) DO UPDATE SET body = excluded.body, snapshot = excluded.snapshot",
        (match.id, play.move.id, encode(play.move), encode(snapshot)),
    )
