"""Adding, ordering and removing seats from the buttons."""

from collections.abc import Iterator
from functools import partial
from string import ascii_uppercase

from tablebox_device.screens import welcome
from tablebox_device.screens.desk import Desk
from tablebox_device.screens.lists import Confirm, Item, Menu, asking_first
from tablebox_game.table import BOX
from tablebox_game.table.views import SeatView

_KINDS = {"phone": "", "box": "box", "bot": "bot"}


def seats_menu(desk: Desk) -> Menu:
    def items() -> list[Item]:
        seats = desk.view.table.seats
        detail = "For someone with no phone. Any phone can name the seat."
        listed = [Item("Add a player", partial(desk.table.add_seat, BOX, "box"), detail)]
        if len(seats) > 1 and not desk.playing:
            listed.append(Item("Seat order", partial(_ask_order, desk), "Make it match the chairs."))
        return listed + [
            Item(seat.name, partial(_open_seat, desk, seat.id), value=_KINDS[seat.kind], key=seat.id)
            for seat in seats
        ]

    return Menu(desk, "SEATS", items, after=partial(welcome.crew, desk))


def _open_seat(desk: Desk, seat_id: str) -> None:
    def items() -> list[Item]:
        return [item for seat in desk.view.table.seats if seat.id == seat_id for item in _choices(desk, seat)]

    desk.open(Menu(desk, desk.name(seat_id), items))


def _choices(desk: Desk, seat: SeatView) -> Iterator[Item]:
    table, match = desk.table, desk.view.table.match
    if seat.kind == "box":
        yield Item("Spell a name", partial(_spell, desk, seat.id), "Or type it on any phone.")
    if desk.playing and match and seat.id in match.names:
        detail = f"The game is dropped, and dealt again without {seat.name}."
        yield asking_first(desk, "Deal without", detail, partial(table.redeal, BOX, [seat.id]))
    else:
        detail = f"{seat.name} leaves. Any medals stay in the campaign."
        remove = partial(table.remove_seat, BOX, seat.id)
        yield Item("Remove", lambda: desk.open(Confirm(desk, "Remove?", detail, remove)), detail)
    if seat.kind != "box":
        detail = f"{seat.name} plays on these buttons, with no phone."
        yield asking_first(desk, "Move to the box", detail, partial(table.hand_over, BOX, seat.id, "box"))
    if seat.kind != "bot":
        detail = f"A bot plays for {seat.name}."
        yield asking_first(desk, "Give to a bot", detail, partial(table.hand_over, BOX, seat.id, "bot"))


def _spell(desk: Desk, seat_id: str) -> None:
    letters: list[str] = []

    def save() -> None:
        desk.table.rename(BOX, seat_id, "".join(letters).title())
        desk.close()

    def items() -> list[Item]:
        so_far = f"So far: {''.join(letters).title()}_"
        listed = [Item(one, partial(letters.append, one), so_far) for one in ascii_uppercase]
        if letters:
            listed += [Item("Rub out", letters.pop, so_far), Item("Done", save, so_far)]
        return listed

    desk.open(Menu(desk, "SPELL, THEN DONE", items))


def _ask_order(desk: Desk) -> None:
    """Seats are picked one by one round the table, which takes fewer presses than moving each."""
    picked: list[str] = []

    def items() -> list[Item]:
        seats = desk.view.table.seats
        detail = "Pick anyone, then go round the table to their left."
        if picked:
            detail = f"Who sits to the left of {desk.names.get(picked[-1], 'that seat')}?"
        return [Item(s.name, partial(pick, s.id), detail, key=s.id) for s in seats if s.id not in picked]

    def pick(seat_id: str) -> None:
        picked.append(seat_id)
        seated = [seat.id for seat in desk.view.table.seats]
        if len(rest := [seat for seat in seated if seat not in picked]) <= 1:
            desk.close()
            desk.table.order_seats(BOX, [seat for seat in picked if seat in seated] + rest)

    desk.open(Menu(desk, "WHO IS NEXT?", items))
