"""Answering any game's prompt on the buttons."""

from collections.abc import Callable
from functools import partial

from tablebox_device.screens.desk import Desk, Look
from tablebox_device.screens.lists import Confirm, Item, Menu, finishing
from tablebox_device.screens.pictures import BACK, Page, Picture, Poster
from tablebox_game.shown import Option
from tablebox_game.table import BOX
from tablebox_game.table.view import Prompt

_LONG_LIST = 8


class Answering(Menu):
    """A prompt's options, until it closes. A long list is split by its groups."""

    def __init__(
        self,
        desk: Desk,
        prompt: Prompt,
        *,
        stand_in: str | None = None,
        group: str | None = None,
        beside: Callable[[], Picture] | None = None,
        after: Callable[[], Picture] | None = None,
    ) -> None:
        self._prompt, self._stand_in, self._group = prompt, stand_in, group
        self._picked: list[Option] = []
        self._who = desk.name(prompt.seats[0]) if len(prompt.seats) == 1 else ""
        closed = tuple(f"{closed.label}: {closed.reason}" for closed in prompt.closed if not self._private)
        question = Page("QUESTION", (prompt.help, *closed), self._who)
        self._nested = partial(Answering, desk, prompt, stand_in=stand_in, beside=beside, after=after)
        super().__init__(
            desk, group or prompt.text, self._options, beside=beside or (lambda: question), after=after
        )

    @property
    def _private(self) -> bool:
        return any(option.private for option in self._prompt.options)

    def stands(self) -> bool:
        desk = self._desk
        if self._stand_in:
            open_ = desk.table.scene.stand_in(self._stand_in)
        else:
            open_ = desk.view.prompts + desk.view.actions
        return any(prompt.id == self._prompt.id for prompt in open_)

    def look(self, displays: int) -> Look:
        look = super().look(displays)
        if self._stand_in or not (self._prompt.personal or self._private):
            return look
        # The other displays must not follow the cursor.
        cover = Poster("LOOK AWAY", self._who, "is choosing", hint=(BACK,))
        own = look.pictures[look.main]
        if self._private:
            return Look((cover, cover.hinting(), cover), 1, shielded=True, secret=own)
        return Look((look.pictures[0], own, cover.hinting()), 1, shielded=True)

    def _options(self) -> list[Item]:
        options = self._prompt.options
        if self._group is not None:
            return [self._item(option) for option in options if option.group == self._group]
        groups = [option.group for option in options]
        if len(options) <= _LONG_LIST or self._prompt.pick > 1 or len(set(groups)) == 1:
            return [self._item(option) for option in options]
        items = {}
        for option in options:
            item = self._item(option)
            if option.group and groups.count(option.group) > 1:
                item = Item(f"{option.group}…", partial(self._unfold, option.group))
            items[item.identity] = item
        return list(items.values())

    def _unfold(self, group: str) -> None:
        self._desk.open(self._nested(group=group))

    def _item(self, option: Option) -> Item:
        ticked = option in self._picked if self._prompt.pick > 1 else None
        return Item(option.label, partial(self._pick, option), option.detail, ticked=ticked, key=option.id)

    def _pick(self, option: Option) -> None:
        if option in self._picked:
            self._picked.remove(option)
        elif len(self._picked) + 1 < self._prompt.pick:
            self._picked.append(option)
        else:
            self._choose([*self._picked, option])

    def _choose(self, options: list[Option]) -> None:
        desk, prompt = self._desk, self._prompt
        choice = tuple(option.id for option in options)
        if self._stand_in:
            send = finishing(desk, partial(desk.table.act_for, BOX, self._stand_in, prompt.id, choice))
        else:
            send = finishing(desk, partial(desk.table.answer, BOX, prompt.id, choice))
        warning = " ".join(option.warning for option in options if option.warning)
        if (warning or prompt.confirm or prompt.pick > 1) and not self._private:
            labels = " and ".join(option.label for option in options)
            desk.open(Confirm(desk, f"{labels}?", warning or prompt.text, send))
        else:
            send()
