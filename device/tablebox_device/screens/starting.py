"""Starting a game from the buttons: which game, with what cards, who plays, and its settings."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial, reduce
from typing import Any, Literal

from tablebox_device.screens import welcome
from tablebox_device.screens.context import ScreenContext
from tablebox_device.screens.lists import Item, Menu, finishing
from tablebox_device.screens.pictures import Page
from tablebox_game.shown import Setting
from tablebox_game.table import BOX
from tablebox_game.table.archive import Offer


class Form:
    """The options of a game about to start. They begin as what was remembered, and gain each change."""

    def __init__(self, context: ScreenContext, offer: Offer, options: Mapping[str, Any]) -> None:
        self.context, self.offer = context, offer
        self.options = deepcopy(dict(options))
        self._sitting_out: set[str] = set()

    @property
    def players(self) -> list[str]:
        return [seat.id for seat in self.context.view.table.seats if seat.id not in self._sitting_out]

    def start(self, **more: object) -> None:
        seats = {"seats": self.players} if self._sitting_out else {}
        options = {**self.options, **seats, **more}
        finishing(self.context, partial(self.context.table.start, BOX, self.offer.name, options))()

    def ask_who_plays(self) -> None:
        code = partial(welcome.page_code, self.context)
        self.context.open(Menu(self.context, "WHO PLAYS?", self._who, beside=code, after=self._playing))

    def settings(self, group: str = "") -> list[Item]:
        """One group's settings. Those of no group are followed by a way into each group."""
        offered = [
            setting
            for setting in self.offer.settings
            if setting.cards in (None, self.options["cards"])
            and setting.least_players <= len(self.players)
            and setting.key not in ("cards", "pack")
        ]
        items = [self._setting(setting) for setting in offered if setting.group == group]
        groups = [] if group else dict.fromkeys(setting.group for setting in offered if setting.group)
        return items + [Item(f"{name}…", partial(self._unfold, name)) for name in groups]

    def _unfold(self, group: str) -> None:
        done = Item("Done", self.context.close)
        self.context.open(Menu(self.context, group.upper(), lambda: [*self.settings(group), done]))

    def _who(self) -> list[Item]:
        context, count = self.context, len(self.players)
        wanted = f"{self.offer.title} takes {self.offer.least} to {self.offer.most} players."
        onward = Item(f"Go on with {count}", self._ask_settings, wanted, key="on")
        if (short := self.offer.least - count) > 0:
            cure = "Scan the code, or add a player."
            onward = Item(f"Waiting for {short} more", partial(context.refuse, cure), wanted, key="on")
        elif (over := count - self.offer.most) > 0:
            cure = "Untick those who sit out."
            onward = Item(f"{over} too many", partial(context.refuse, cure), wanted, key="on")
        add = Item("Add a player", partial(context.table.add_seat, BOX, "box"), "For someone with no phone.")
        seats = [
            Item(seat.name, partial(self._toggle, seat.id), ticked=seat.id in self.players, key=seat.id)
            for seat in context.view.table.seats
        ]
        return [onward, add, *seats]

    def _playing(self) -> Page:
        return Page(f"{len(self.players)} PLAYING", (", ".join(map(self.context.name, self.players)),))

    def _toggle(self, seat: str) -> None:
        self._sitting_out ^= {seat}

    def _ask_settings(self) -> None:
        start = Item("Start the game", self.start, self.offer.blurb)
        self.context.open(Menu(self.context, "READY?", lambda: [start, *self.settings()]))

    def _setting(self, setting: Setting) -> Item:
        *path, leaf = setting.key.split(".")
        value = reduce(lambda held, key: held.get(key) or {}, path, self.options).get(leaf)
        value = setting.default if value is None else value
        label = next((one.label for one in setting.values if one.value == value), str(value))
        return Item(
            setting.label, partial(self._change, setting, value), setting.help, label, key=setting.key
        )

    def _change(self, setting: Setting, now: object) -> None:
        def choose(value: object) -> None:
            self._set(setting, value)
            self.context.close()

        if len(setting.values) == 2:
            self._set(setting, next(one.value for one in setting.values if one.value != now))
        else:
            items = [
                Item(one.label, partial(choose, one.value), key=str(one.value)) for one in setting.values
            ]
            self.context.open(Menu(self.context, setting.label, lambda: items, start=str(now)))

    def _set(self, setting: Setting, value: object) -> None:
        *path, leaf = setting.key.split(".")
        held = self.options
        for key in path:
            held[key] = held.get(key) or {}
            held = held[key]
        held[leaf] = value


def choose_game(context: ScreenContext, begin: Callable[[Form], None]) -> None:
    """`begin` asks whatever the chosen game needs to know."""

    def choose_cards(offer: Offer) -> None:
        def take(cards: Literal["pack", "table"], **pack: str) -> None:
            begin(Form(context, offer, {**offer.remembered[cards], "cards": cards, **pack}))

        items = [
            Item("Our real cards", partial(take, "table"), "You own the game. The box helps you run it.")
        ]
        for pack in offer.packs:
            label = f"Pack: {pack.name}" if pack.revision else "Stand-in cards"
            items.append(Item(label, partial(take, "pack", pack=pack.name), pack.about))
        context.open(Menu(context, "WHICH CARDS?", lambda: items))

    games = [
        Item(offer.title, partial(choose_cards, offer), offer.blurb)
        for offer in context.table.archive.offers()
    ]
    if context.view.table.match:
        again = finishing(context, partial(context.table.rematch, BOX))
        games.insert(0, Item("Play again", again, "The same game, with the same settings."))
    context.open(Menu(context, "START A GAME", lambda: games, beside=partial(welcome.page_code, context)))
