"""Adding, ordering and removing seats from the buttons."""

from collections.abc import Iterator
from functools import partial

from tablebox_device.screens import league, welcome
from tablebox_device.screens.context import ScreenContext
from tablebox_device.screens.letters import spell_a_name
from tablebox_device.screens.lists import Confirm, Item, Menu, asking_first, closed, finishing
from tablebox_game.table import BOX
from tablebox_game.table.seats import MAX_SEATS
from tablebox_game.table.views import SeatView

_KINDS = {"phone": "", "box": "box", "bot": "bot"}


def adding_a_player(context: ScreenContext) -> Item:
    if len(context.view.table.seats) >= MAX_SEATS:
        return closed(context, "Add a player", f"All {MAX_SEATS} seats are taken.")
    detail = "For someone with no phone. Any phone can name the seat."
    return Item("Add a player", partial(context.table.add_seat, BOX, "box"), detail)


def dealing_again(context: ScreenContext, label: str, detail: str, *without: str) -> Item:
    again, match = context.again(*without), context.view.table.match
    if again.refusal:
        return closed(context, label, again.refusal)
    if joining := [context.names.get(one, "") for one in again.players if match and one not in match.names]:
        detail += f" Also dealt in: {', '.join(joining)}."

    def holds() -> bool:
        return context.again(*without) == again

    deal = finishing(context, partial(context.table.redeal, BOX, without))
    return Item(label, lambda: context.open(Confirm(context, f"{label}?", detail, deal, holds)), detail)


def seats_menu(context: ScreenContext) -> Menu:
    returning = league.adding_by_name(context)

    def items() -> list[Item]:
        seats = context.view.table.seats
        listed = [adding_a_player(context), *returning]
        if len(seats) > 1 and not context.playing:
            listed.append(Item("Seat order", partial(_ask_order, context), "Make it match the chairs."))
        if len(_removable(context)) > 1:
            listed.append(Item("Remove several", partial(_ask_who_leaves, context), "Tick who has gone."))
        return listed + [
            Item(seat.name, partial(_open_seat, context, seat.id), value=_KINDS[seat.kind], key=seat.id)
            for seat in seats
        ]

    return Menu(context, "SEATS", items, after=partial(welcome.crew, context))


def _removable(context: ScreenContext) -> list[SeatView]:
    table = context.view.table
    players = table.match.names if table.match and context.playing else {}
    return [seat for seat in table.seats if seat.id not in players]


def _ask_who_leaves(context: ScreenContext) -> None:
    ticked: set[str] = set()

    def leaving() -> list[SeatView]:
        return [seat for seat in _removable(context) if seat.id in ticked]

    def ask() -> None:
        named = leaving()

        def remove() -> None:
            context.table.remove_seats(BOX, [seat.id for seat in named])
            context.close()

        detail = f"{', '.join(seat.name for seat in named)}. Any medals stay in the campaign."
        context.open(Confirm(context, f"Remove {len(named)}?", detail, remove, lambda: leaving() == named))

    def items() -> list[Item]:
        toggle = ticked.symmetric_difference_update
        listed = [
            Item(seat.name, partial(toggle, [seat.id]), ticked=seat.id in ticked, key=seat.id)
            for seat in _removable(context)
        ]
        return listed + [Item(f"Remove these {len(leaving())}", ask, key="remove")] * bool(leaving())

    context.open(Menu(context, "WHO LEAVES?", items))


def _open_seat(context: ScreenContext, seat_id: str) -> None:
    def items() -> list[Item]:
        return [
            item
            for seat in context.view.table.seats
            if seat.id == seat_id
            for item in _choices(context, seat)
        ]

    context.open(Menu(context, context.name(seat_id), items))


def _choices(context: ScreenContext, seat: SeatView) -> Iterator[Item]:
    table, match = context.table, context.view.table.match
    if seat.kind == "box":
        spell = partial(spell_a_name, context, partial(table.rename, BOX, seat.id))
        yield Item("Spell a name", spell, "Or type it on any phone.")
    if context.playing and match and seat.id in match.names:
        detail = f"The game is dropped, and dealt again without {seat.name}."
        yield dealing_again(context, "Deal without", detail, seat.id)
    else:
        detail = f"{seat.name} leaves. Any medals stay in the campaign."
        remove = partial(table.remove_seat, BOX, seat.id)
        yield Item("Remove", lambda: context.open(Confirm(context, "Remove?", detail, remove)), detail)
    if seat.kind != "box":
        detail = f"{seat.name} plays on these buttons, with no phone."
        yield asking_first(context, "Move to the box", detail, partial(table.hand_over, BOX, seat.id, "box"))
    if seat.kind != "bot":
        detail = f"A bot plays for {seat.name}."
        yield asking_first(context, "Give to a bot", detail, partial(table.hand_over, BOX, seat.id, "bot"))


def _ask_order(context: ScreenContext) -> None:
    """Seats are picked one by one round the table, which takes fewer presses than moving each."""
    picked: list[str] = []

    def items() -> list[Item]:
        seats = context.view.table.seats
        detail = "Pick anyone, then go round the table to their left."
        if picked:
            detail = f"Who sits to the left of {context.names.get(picked[-1], 'that seat')}?"
        return [Item(s.name, partial(pick, s.id), detail, key=s.id) for s in seats if s.id not in picked]

    def pick(seat_id: str) -> None:
        picked.append(seat_id)
        seated = [seat.id for seat in context.view.table.seats]
        if len(rest := [seat for seat in seated if seat not in picked]) <= 1:
            context.close()
            context.table.order_seats(BOX, [seat for seat in picked if seat in seated] + rest)

    def unsaved() -> str:
        return "The new order is not finished, so the old one stays." if picked else ""

    context.open(Menu(context, "WHO IS NEXT?", items, unsaved=unsaved))
