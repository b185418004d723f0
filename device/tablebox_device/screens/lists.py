"""The plain screens that the rest are made of: a list, a question before something final, a thing to read."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from tablebox_device.config import Button
from tablebox_device.screens.desk import Desk, Look, Screen
from tablebox_device.screens.pictures import ARROWS, BACK, Listing, Page, Picture, Row

_LEAP = 10


@dataclass(frozen=True)
class Item:
    label: str
    do: Callable[[], object]
    detail: str = ""
    value: str = ""
    ticked: bool | None = None
    key: str = ""  # where the label may change, or is not the only one like it

    @property
    def identity(self) -> str:
        return self.key or self.label


class Menu(Screen):
    """Its items are listed afresh as the table changes, under a steady cursor. With none, it closes."""

    turn = None

    def __init__(
        self,
        desk: Desk,
        title: str,
        items: Callable[[], Sequence[Item]],
        *,
        beside: Callable[[], Picture] | None = None,
        after: Callable[[], Picture] | None = None,
        start: str = "",
    ) -> None:
        """`beside` is shown to the left, and `after` to the right of an item that has no detail."""
        self._desk, self._title, self._items = desk, title, items
        self._beside, self._after = beside, after
        self._identity, self._place = start, 0

    def stands(self) -> bool:
        return bool(self._items())

    def meaning(self) -> Hashable:
        return self._chosen(self._items()).identity

    def look(self, displays: int) -> Look:
        items = self._items()
        chosen = self._chosen(items)
        rows = tuple(Row(item.label, item.value, item.ticked) for item in items)
        hint = ((ARROWS, ""), ("ok", "Choose" if chosen.ticked is None else "Tick"), BACK)
        listing = Listing(self._title, rows, self._place, chosen.detail if displays == 1 else "", hint=hint)
        left = self._beside() if self._beside else _BUTTONS
        right = (
            Page("", (chosen.detail,), chosen.label) if chosen.detail or not self._after else self._after()
        )
        return Look((left, listing, right), main=1)

    def step(self, pair: int, by: int) -> None:
        items = self._items()
        self._chosen(items)
        self._identity = items[(self._place - by) % len(items)].identity

    def hold(self, button: Button) -> None:
        if button != "back" and len(self._items()) > 2 * _LEAP:
            self.step(0, _LEAP - 1 if button.startswith("up") else 1 - _LEAP)

    def ok(self) -> None:
        self._chosen(self._items()).do()

    def back(self) -> None:
        self._desk.close()

    def _chosen(self, items: Sequence[Item]) -> Item:
        places = (place for place, item in enumerate(items) if item.identity == self._identity)
        self._place = next(places, min(self._place, len(items) - 1))
        self._identity = items[self._place].identity
        return items[self._place]


_BUTTONS = Page(
    "BUTTONS", (Row("Any ▼ or ▲", "move"), Row("ok", "choose"), Row("back", "leave"), Row("Hold ok", "menu"))
)


class Confirm(Screen):
    """It closes if a move is made meanwhile, since its question may no longer mean the same."""

    def __init__(self, desk: Desk, question: str, detail: str, do: Callable[[], object]) -> None:
        self._desk, self._do, self._move = desk, do, desk.view.table.move
        self._page = Page("ARE YOU SURE?", (detail,), question, hint=(("ok", "Yes"), ("back", "No")))

    def stands(self) -> bool:
        return self._desk.view.table.move == self._move

    def look(self, displays: int) -> Look:
        return Look((self._page,))

    def ok(self) -> None:
        self._desk.close()
        self._do()

    def back(self) -> None:
        self._desk.close()


class Reading(Screen):
    def __init__(self, desk: Desk, look: Callable[[], Look]) -> None:
        self._desk, self._look = desk, look

    def look(self, displays: int) -> Look:
        return self._look()

    def ok(self) -> None:
        self._desk.close()

    back = ok


def reading(desk: Desk, title: str, lines: Callable[[], Sequence[str | Row]]) -> Reading:
    return Reading(desk, lambda: Look((Page(title, tuple(lines()), hint=((ARROWS, "Page"), BACK)),)))


def finishing(desk: Desk, do: Callable[[], object]) -> Callable[[], None]:
    """Does it, and unless it is refused, returns to the game."""

    def finish() -> None:
        do()
        desk.close_all()

    return finish


def asking_first(desk: Desk, label: str, detail: str, do: Callable[[], object]) -> Item:
    return Item(label, lambda: desk.open(Confirm(desk, f"{label}?", detail, finishing(desk, do))), detail)
