"""The menu that holding ok opens from anywhere."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from tablebox_device.screens import welcome
from tablebox_device.screens.desk import Desk, Look
from tablebox_device.screens.lists import Item, Menu, Reading, asking_first, finishing, reading
from tablebox_device.screens.phoneless import Peek
from tablebox_device.screens.pictures import ARROWS, BACK, Page
from tablebox_device.screens.prompts import Answering
from tablebox_device.screens.seating import seats_menu
from tablebox_game.table import BOX

_JOIN_CODE = "Join code"
_TIMER_MINUTES = (1, 2, 3, 5, 10)
_RECENT_LINES = 12


class MainMenu(Menu):
    """It opens on the join code, unless New table is on offer."""

    def __init__(self, desk: Desk, *, new_table_first: bool) -> None:
        super().__init__(
            desk,
            "MENU",
            partial(_items, desk, new_table_first),
            beside=lambda: welcome.joining(desk)[0],
            after=lambda: welcome.joining(desk)[1],
        )

    def look(self) -> Look:
        if len(self._desk.displays) < 3 and self.meaning() == _JOIN_CODE:
            first, second = welcome.joining(self._desk)
            return Look((first.hinting((ARROWS, "Menu"), ("ok", "Next")), second))
        return super().look()


def _items(desk: Desk, new_table_first: bool) -> list[Item]:
    detail = "For a new group. Seats, game and medals are put away, not lost."
    new_table = asking_first(desk, "New table", detail, partial(desk.table.new_table, BOX))
    listed = [*_often(desk), *_in_a_game(desk), *_table(desk), *_endings(desk)]
    # At the top it has no detail, which would take the place of a code.
    listed = [replace(new_table, detail=""), *listed] if new_table_first else [*listed, new_table]
    if desk.power_off:
        detail = "All is saved. Unplug once the Pi's green light has stopped."
        listed.append(asking_first(desk, "Power off", detail, desk.power_off))
    return listed


def _submenu(desk: Desk, label: str, detail: str, items: Callable[[], list[Item]]) -> Item:
    return Item(label, lambda: desk.open(Menu(desk, label.upper(), items)), detail)


def _often(desk: Desk) -> Iterator[Item]:
    def codes() -> Look:
        pictures = (*welcome.joining(desk), welcome.crew(desk))
        # A lone display has shown the first already, in the menu.
        return Look(tuple(picture.hinting(BACK) for picture in pictures), int(len(desk.displays) == 1))

    table, home = desk.view.table, desk.home
    yield Item(_JOIN_CODE, lambda: desk.open(Reading(desk, codes)))
    if table.undo:
        yield Item("Undo", home.undo, table.undo.text, key=f"undo {table.move}")
    if not desk.playing:
        yield Item("Start a game", home.choose_game)
    yield from home.menu_items()
    if table.troubles:
        yield Item(
            "Trouble", reading(desk, lambda: Page("TROUBLE", desk.view.table.troubles)), table.troubles[0]
        )


def _in_a_game(desk: Desk) -> Iterator[Item]:
    def peeks() -> list[Item]:
        return [Item(desk.name(seat), partial(desk.open, Peek(desk, seat))) for seat in desk.phoneless]

    def stand_ins() -> list[Item]:
        return [Item(desk.name(seat), partial(stand_in, seat)) for seat in desk.view.table.waiting]

    def stand_in(seat: str) -> None:
        for prompt in desk.table.scene.stand_in(seat)[:1]:
            desk.open(Answering(desk, prompt, stand_in=seat))

    def recent() -> Page:
        lines = reversed(desk.view.table.log[-_RECENT_LINES:])
        return Page("NEWEST FIRST", tuple(f"• {line.text}" for line in lines))

    if not desk.playing:
        return
    if desk.phoneless:
        yield _submenu(desk, "See my secret", "For players with no phone. Everyone is told.", peeks)
    if desk.view.table.waiting:
        yield _submenu(
            desk, "Act for a seat", "Answer for someone who has left. No secret is shown.", stand_ins
        )
    yield Item("What happened", reading(desk, recent))


def _timer(desk: Desk) -> list[Item]:
    def setting(label: str, seconds: int, *, running: bool = True) -> Item:
        return Item(label, finishing(desk, partial(desk.table.set_timer, BOX, seconds, running=running)))

    items = [setting(f"{minutes} min", 60 * minutes) for minutes in _TIMER_MINUTES]
    if timer := desk.view.table.timer:
        pause = setting("Pause" if timer.running else "Go on", timer.left, running=not timer.running)
        items[:0] = [pause, setting("Clear", 0)]
    return items


def _papers(desk: Desk) -> list[Item]:
    if not (paperwork := desk.paperwork):
        return []
    ticket = finishing(desk, lambda: paperwork.join_ticket(desk.address(), desk.config.wifi))
    items = [Item("Join ticket", ticket, "The codes on paper, to pass round.")]
    if desk.view.table.match and not desk.playing:
        items.append(Item("Result", finishing(desk, partial(paperwork.result, desk.view.table))))
    return items


def _table(desk: Desk) -> Iterator[Item]:
    yield _submenu(desk, "Timer", "For a discussion. Phones show it too.", partial(_timer, desk))
    yield Item(
        "Seats", lambda: desk.open(seats_menu(desk)), "Add a player with no phone, or remove or reorder."
    )
    yield Item("Medals", reading(desk, partial(welcome.standings, desk)))
    if desk.paperwork:
        yield _submenu(desk, "Print", "The join ticket, or the last result.", partial(_papers, desk))


def _endings(desk: Desk) -> Iterator[Item]:
    table = desk.table
    if desk.playing:
        yield asking_first(
            desk, "Deal again", "This game is dropped, for a fresh shuffle.", partial(table.redeal, BOX)
        )
        yield asking_first(desk, "End the game", "It ends here, with no medals.", partial(table.end, BOX))
    else:
        detail = "Medals start from nothing. The old campaign is kept."
        yield asking_first(desk, "New campaign", detail, partial(table.new_campaign, BOX))
