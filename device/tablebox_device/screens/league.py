"""Nights, campaigns and the people in them, from the buttons. Whatever needs typing is left to phones.

A menu lists its items for every frame, so each of these reads the archive once, as it opens.
"""

from functools import partial

from tablebox_device.screens.context import ScreenContext
from tablebox_device.screens.lists import Confirm, Item, Menu, asking_first, closed, finishing
from tablebox_device.screens.names import legible
from tablebox_game.storage.records import Campaign
from tablebox_game.table import BOX


def new_night(context: ScreenContext) -> Item:
    detail = "Clears the seats. The campaign and its medals go on."
    if context.playing:
        detail = "Ends this game and clears the seats. Earlier medals are kept."
    return asking_first(context, "New night", detail, partial(context.table.new_night, BOX))


def new_table(context: ScreenContext) -> Item:
    detail = "Clears the seats, and medals start from zero. The old campaign is kept."
    if context.playing:
        detail = "Ends this game and clears the seats. Medals start from zero."
    return asking_first(context, "New table", detail, partial(context.table.new_table, BOX))


def league_item(context: ScreenContext) -> Item:
    items = [
        Item("Campaigns", partial(_choose_campaign, context), "Go back to another campaign and its medals."),
        Item("Forget a name", partial(_choose_to_forget, context), "To rename or merge, use a phone."),
    ]
    detail = "Resume a campaign, or forget a name."
    return Item("League", lambda: context.open(Menu(context, "LEAGUE", lambda: items)), detail)


def adding_by_name(context: ScreenContext) -> list[Item]:
    """An item that seats returning guests who have no phone, if there are any."""

    def choose() -> None:
        away = context.table.league.returning()

        def add(name: str) -> None:
            away.remove(name)  # even if it is refused, as when a phone has just taken that name
            context.table.add_seat(BOX, "box", name)

        def items() -> list[Item]:
            return [Item(legible(name), partial(add, name), key=name) for name in away]

        if away:
            context.open(Menu(context, "WHO IS BACK?", items))
        else:
            context.refuse("Everyone who has played before has a seat.")

    detail = "For someone with no phone who has played before."
    return [Item("Add by name", choose, detail)] if context.table.league.returning() else []


def _choose_campaign(context: ScreenContext) -> None:
    campaigns = context.table.archive.campaigns()

    def item(campaign: Campaign) -> Item:
        name, key = legible(campaign.name), str(campaign.id)
        if campaign.id == context.view.table.campaign:
            return closed(context, name, "The table is playing this campaign now.", key)
        if context.playing:
            return closed(context, name, "Finish or end this game first.", key)
        resume = finishing(context, partial(context.table.league.resume, BOX, campaign.id))
        asking = Confirm(context, "Resume?", f'The next games count towards "{name}".', resume)
        leaders = ", ".join([legible(one.name) for one in campaign.standings if not one.bot][:3])
        detail = f"Most medals: {leaders}." if leaders else "Nobody has finished a game in it."
        return Item(name, partial(context.open, asking), detail, key=key)

    context.open(Menu(context, "CAMPAIGNS", lambda: [item(one) for one in campaigns]))


def _choose_to_forget(context: ScreenContext) -> None:
    def ask(name: str) -> None:
        detail = f"{legible(name)} leaves every campaign and past game. It cannot be undone."
        forget = finishing(context, partial(context.table.league.forget, BOX, name))
        context.open(Confirm(context, "Forget?", detail, forget))

    if items := [Item(legible(one), partial(ask, one), key=one) for one in context.table.league.everyone()]:
        context.open(Menu(context, "FORGET WHOM?", lambda: items))
    else:
        context.refuse("No name is stored on this box.")
