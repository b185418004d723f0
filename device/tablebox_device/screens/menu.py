"""The menu that holding ok opens from anywhere."""

from collections.abc import Callable, Iterator
from functools import partial

from tablebox_device.screens import welcome
from tablebox_device.screens.desk import Desk, Look
from tablebox_device.screens.home import Home
from tablebox_device.screens.lists import Item, Menu, Reading, asking_first, finishing, reading
from tablebox_device.screens.phoneless import Peek
from tablebox_device.screens.pictures import BACK
from tablebox_device.screens.prompts import Answering
from tablebox_device.screens.seating import seats_menu
from tablebox_game.table import BOX

_TIMER_MINUTES = (1, 2, 3, 5, 10)
_RECENT_LINES = 12


def main_menu(desk: Desk, home: Home, *, new_table_first: bool) -> Menu:
    detail = "For a new group. Seats, game and medals are put away, not lost."
    new_table = asking_first(desk, "New table", detail, partial(desk.table.new_table, BOX))

    def items() -> list[Item]:
        listed = [*_often(desk, home), *_in_a_game(desk), *_table(desk), *_endings(desk)]
        listed.insert(0 if new_table_first else len(listed), new_table)
        if desk.power_off:
            listed.append(asking_first(desk, "Power off", "All is saved. Unplug once dark.", desk.power_off))
        return listed

    return Menu(
        desk, "MENU", items, beside=lambda: welcome.joining(desk)[0], after=lambda: welcome.joining(desk)[1]
    )


def _submenu(desk: Desk, label: str, detail: str, items: Callable[[], list[Item]]) -> Item:
    return Item(label, lambda: desk.open(Menu(desk, label.upper(), items)), detail)


def _often(desk: Desk, home: Home) -> Iterator[Item]:
    def codes() -> Look:
        return Look(tuple(picture.hinting(BACK) for picture in welcome.joining(desk)))

    table = desk.view.table
    yield Item("Join code", lambda: desk.open(Reading(desk, codes)))
    if table.undo:
        yield Item("Undo", home.undo, table.undo.text)
    if not desk.playing:
        yield Item("Start a game", home.choose_game)
    yield from home.menu_items()
    if table.troubles:
        troubles = reading(desk, "TROUBLE", lambda: desk.view.table.troubles)
        yield Item("Trouble", partial(desk.open, troubles), table.troubles[0])


def _in_a_game(desk: Desk) -> Iterator[Item]:
    def peeks() -> list[Item]:
        return [Item(desk.name(seat), partial(desk.open, Peek(desk, seat))) for seat in desk.phoneless]

    def stand_ins() -> list[Item]:
        return [Item(desk.name(seat), partial(stand_in, seat)) for seat in desk.view.table.waiting]

    def stand_in(seat: str) -> None:
        for prompt in desk.table.scene.stand_in(seat)[:1]:
            desk.open(Answering(desk, prompt, stand_in=seat))

    def recent() -> list[str]:
        return [f"• {line.text}" for line in reversed(desk.view.table.log[-_RECENT_LINES:])]

    if not desk.playing:
        return
    if desk.phoneless:
        yield _submenu(desk, "See my secret", "For players with no phone. Everyone is told.", peeks)
    if desk.view.table.waiting:
        yield _submenu(
            desk, "Act for a seat", "Answer for someone who has left. No secret is shown.", stand_ins
        )
    yield Item("What happened", partial(desk.open, reading(desk, "NEWEST FIRST", recent)))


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
    def medals() -> Look:
        return Look((welcome.standings(desk).hinting(BACK),))

    yield _submenu(desk, "Timer", "For a discussion. Phones show it too.", partial(_timer, desk))
    yield Item(
        "Seats", lambda: desk.open(seats_menu(desk)), "Add a player with no phone, or remove or reorder."
    )
    yield Item("Medals", lambda: desk.open(Reading(desk, medals)))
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
