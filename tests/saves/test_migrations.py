import gzip
import json
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from tablebox_game.storage import migrations
from tablebox_game.storage.database import FILE_NAME, Database


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "data" / FILE_NAME
    path.parent.mkdir()
    path.write_bytes(gzip.decompress((Path(__file__).parent / "format-1/campaign.sqlite3.gz").read_bytes()))
    return path


@pytest.fixture
def next_format(monkeypatch):
    def add(*changes):
        monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, changes))
        monkeypatch.setattr(migrations, "VERSION", migrations.VERSION + 1)

    return add


def shout(connection):
    for match, packed in connection.execute(
        "SELECT id, history FROM matches WHERE history NOT NULL"
    ).fetchall():
        lines = [line | {"text": line["text"].upper()} for line in json.loads(zlib.decompress(packed))]
        packed = zlib.compress(json.dumps(lines).encode())
        connection.execute("UPDATE matches SET history = ? WHERE id = ?", (packed, match))


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump()), connection.execute("PRAGMA user_version").fetchone()


def test_a_migration_can_be_sql_or_a_function_that_rewrites_compressed_history(save, next_format):
    next_format("CREATE TABLE added (id)", shout)
    with closing(Database(save)) as database:
        ((packed,),) = database.read("SELECT history FROM matches WHERE id = 1")
        assert json.loads(zlib.decompress(packed))[0]["text"] == "CRISIS ON THE CALYPSO BEGINS."
        assert (database.read("SELECT * FROM added"), database.version) == ([], migrations.VERSION)


def test_a_migration_that_fails_at_its_last_change_leaves_the_save_as_it_was(save, next_format):
    before = dump(save)
    next_format("CREATE TABLE added (id)", shout)
    next_format(lambda connection: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        Database(save)
    assert dump(save) == before
