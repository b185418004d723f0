"""A program or a game written against a release keeps working. Each release's list is never edited."""

import json
from pathlib import Path

import pytest

from support.surface import surface
from tablebox_game.contract import Game

RELEASES = sorted(Path(__file__).parent.glob("released-names-*.json"))


def still_callable(was, now):
    """Old arguments keep their names, places and defaults, and new ones have defaults."""
    old, new = ({one.rstrip("="): one.endswith("=") for one in listed} for listed in (was, now))
    positional = [name for name in old if not name.startswith("*")]
    return (
        list(new)[: len(positional)] == positional
        and all(name in new and new[name] >= optional for name, optional in old.items())
        and all(optional for name, optional in new.items() if name not in old)
    )


@pytest.mark.parametrize(
    ("now", "works"),
    [
        (["a", "b=", "*c"], True),
        (["a=", "b=", "d=", "*c", "*e="], True),
        (["b=", "a", "*c"], False),
        (["a", "b", "*c"], False),
        (["a", "b="], False),
        (["a", "b=", "*c", "*d"], False),
    ],
)
def test_a_break_is_told_from_an_addition(now, works):
    assert still_callable(["a", "b=", "*c"], now) == works


def test_every_released_name_is_there_and_takes_the_same_arguments():
    today = surface()
    released = [entry for file in RELEASES for entry in json.loads(file.read_text("utf-8")).items()]
    assert released
    assert [name for name, was in released if name not in today or not still_callable(was, today[name])] == []


def test_a_game_needs_no_method_that_it_did_not_need_before():
    assert Game.__abstractmethods__ == {"deal", "asks", "answer", "outcome", "public"}
