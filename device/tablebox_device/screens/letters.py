"""Entering a name letter by letter, from the buttons."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase

from tablebox_device.screens.context import ScreenContext
from tablebox_device.screens.lists import Item, Menu
from tablebox_game.table.names import MAX_NAME


def spell_a_name(context: ScreenContext, use: Callable[[str], object]) -> None:
    """If `use` refuses the name, the letters stay."""
    letters: list[str] = []

    def save() -> None:
        use("".join(letters).title())
        context.close()

    def items() -> list[Item]:
        so_far = f"So far: {''.join(letters).title()}_"
        offered = ascii_uppercase if len(letters) < MAX_NAME else ""
        listed = [Item(one, partial(letters.append, one), so_far) for one in offered]
        if letters:
            listed += [Item("Rub out", letters.pop, so_far), Item("Done", save, so_far)]
        return listed

    def unsaved() -> str:
        return f"The name {''.join(letters).title()} is not saved. Choose Done to keep it." if letters else ""

    context.open(Menu(context, "SPELL, THEN DONE", items, unsaved=unsaved))
