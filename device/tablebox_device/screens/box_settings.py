"""Sound and brightness, in the box's own menu."""

from functools import partial
from typing import get_args

from tablebox_device.screens.context import Cue, ScreenContext
from tablebox_device.screens.lists import Item, Menu
from tablebox_game.storage.records import DisplayLevel
from tablebox_game.table import BOX

_LEVELS = get_args(DisplayLevel)


def settings_item(context: ScreenContext) -> Item:
    menu = partial(Menu, context, "THIS BOX", partial(_items, context))
    return Item("This box", lambda: context.open(menu()), "Sound and brightness.")


def _items(context: ScreenContext) -> list[Item]:
    def change(**changes: object) -> None:
        context.table.this_box.change_settings(BOX, changes)
        context.cues.append(Cue("joined"))  # heard only if the sound is now on

    now = context.table.this_box.settings
    darker = _LEVELS[_LEVELS.index(now.brightness) - 1]
    return [
        Item("Sound", partial(change, sound=not now.sound), "The box's beeps.", "On" if now.sound else "Off"),
        Item("Brightness", partial(change, brightness=darker), "Of the displays.", now.brightness.title()),
    ]
