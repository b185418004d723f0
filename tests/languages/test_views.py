"""What the Table shows in another language: all of its words change, and nothing else does."""

import gzip
import json
from pathlib import Path

import msgspec
import pytest

from support import pseudo
from support.table import NAMES
from support.variety import SETUPS, no_pauses
from tablebox_game.games import GAMES
from tablebox_game.language import ENGLISH
from tablebox_game.storage.database import FILE_NAME
from tablebox_game.table import BOX, Phone

FORMAT_1 = Path(__file__).parents[1] / "saves/format-1"
NEVER_CHANGE = {"id", "kind", "values", "event", "move", "prompt", "options.pack", "pack", "code"}


@pytest.fixture(scope="module")
def other():
    with pseudo.installed() as language:
        yield language


def untranslated(english, shown, key="", but=NAMES):
    """The two have one shape. Yields each text that is still English. An id has no capital and no space."""
    if key in NEVER_CHANGE and (key != "event" or "kind" in (english or {"kind": 0})):
        assert shown == english
    elif isinstance(english, dict):
        assert shown.keys() == english.keys()
        for name in english:
            yield from untranslated(english[name], shown[name], name, but)
    elif isinstance(english, list):
        for pair in zip(english, shown, strict=True):
            yield from untranslated(*pair, key, but)
    elif not isinstance(english, str):
        assert shown == english
    elif (shown != english or " " in english or english != english.lower()) and pseudo.english_in(shown, but):
        yield f"{key}: {shown}"


def in_both(look, other, **given):
    return set(untranslated(*(json.loads(msgspec.json.encode(look(one))) for one in (ENGLISH, other)), **given))


def seen(evening):
    def look(language):
        views = evening.table.scene.in_language(language)
        return [views.box, *map(views.private, evening.phones.values()), *map(views.stand_in, evening.phones)]

    return look


@pytest.mark.parametrize("setup", [one for one in SETUPS if one.game in GAMES], ids=lambda one: one.id)
def test_a_whole_game_and_its_history_have_no_english(evening_of, other, setup):
    evening = evening_of(setup.players)
    table, found = evening.table, set()
    table.start(evening.host, setup.game, no_pauses(setup.game) | setup.options)
    while not evening.public.match.ending:
        found |= in_both(seen(evening), other)
        evening.step()
    found |= in_both(seen(evening), other)
    found |= in_both(lambda language: table.archive.in_language(language).guide(setup.game), other)
    on_the_table = table.archive.in_language(other).history(1)
    table.new_night(BOX)
    evening.restart()
    archive = evening.table.archive
    for look in (lambda one: one.history(1), lambda one: one.matches(1), lambda one: one.campaigns()):
        found |= in_both(lambda language, look=look: look(archive.in_language(language)), other)
    found |= in_both(lambda language: evening.table.league.scores(1, language), other)
    assert found == set()
    stored = archive.in_language(other).history(1)
    assert msgspec.json.encode(stored.result) == msgspec.json.encode(on_the_table.result)


def test_the_games_on_offer_have_no_english(evening_of, other):
    archive = evening_of(0).table.archive
    assert in_both(lambda language: archive.in_language(language).offers(), other, but=list(GAMES)) == set()


@pytest.mark.parametrize("file", sorted(FORMAT_1.glob("*.sqlite3.gz")), ids=lambda file: file.name)
def test_the_first_release_s_saves_are_translated(file, tmp_path, evening_of, other):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / FILE_NAME).write_bytes(gzip.decompress(file.read_bytes()))
    table = evening_of(0).table
    names = table.league.everyone()
    found = in_both(lambda language: table.scene.in_language(language).box, other, but=names)
    for campaign in table.archive.campaigns():
        for match in table.archive.matches(campaign.id):
            found |= in_both(lambda one, n=match.id: table.archive.in_language(one).history(n), other, but=names)
    assert found == set()
