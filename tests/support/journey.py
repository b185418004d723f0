"""A journey is a list of steps, each a function of the box. Golden frames are kept in tests/golden."""

import os
from pathlib import Path

from PIL import Image

from support.box_driver import strip

GOLDEN = Path(__file__).parent.parent / "golden"


def walk(box, steps):
    for number, step in enumerate(steps, 1):
        try:
            step(box)
        except AssertionError as error:
            error.add_note(f"At step {number}, with the box showing: {box.text()}")
            raise


def press(*buttons):
    return lambda box: box.press(*buttons)


def hold(*buttons):
    return lambda box: box.press(*buttons, hold=True)


def choose(*labels):
    return lambda box: box.choose(*labels)


def menu(*labels):
    return lambda box: box.menu(*labels)


def settle(box):
    box.settle()


def shows(words, display=None):
    def step(box):
        assert words in box.text(display)

    return step


def heard(*tunes):
    def step(box):
        assert tuple(box.tunes[-len(tunes) :]) == tunes

    return step


def game(**fields):
    def step(box):
        assert {field: getattr(box.game, field) for field in fields} == fields

    return step


def golden(name):
    def step(box):
        seen, path = strip(box.frames()), GOLDEN / f"{name}.png"
        if os.environ.get("TABLEBOX_REDRAW_GOLDEN"):
            seen.save(path, optimize=True)
        with Image.open(path) as kept:
            same = kept.tobytes() == seen.tobytes()
        assert same, f"{path.name} differs. If that is meant, run `make golden` and look at the change."

    return step
