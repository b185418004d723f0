"""The menu that sets where Space Fleet's tracks start and end, during a game with real cards."""

from functools import partial

from tablebox_device.screens.context import ScreenContext
from tablebox_device.screens.lists import Confirm, Item, Menu, closed, finishing
from tablebox_device.screens.starting import StartMenus
from tablebox_game.fleet.options import track_problem
from tablebox_game.table import BOX
from tablebox_game.table.start_form import StartChoices, values_in
from tablebox_game.texts import tr


class BoardMenu(Menu):
    """Changes take effect together, in a new game, so leaving with any unused asks first."""

    def __init__(self, context: ScreenContext, *, peril: bool) -> None:
        match = context.view.table.match
        assert match
        offer = next(offer for offer in context.archive.offers() if offer.name == match.game)
        self._peril = peril
        self._menus = StartMenus(context, offer, StartChoices(values=values_in(offer, match.options)))
        self._in_play = self._board
        group = next(setting.group for setting in offer.settings if setting.key.startswith("board."))
        super().__init__(context, tr("BOARD"), lambda: [*self._menus.settings(group), self._use()])

    @property
    def _board(self) -> dict[str, dict[str, int]]:
        return dict(self._menus.form.options["board"])

    def unsaved(self) -> str:
        return "" if self._board == self._in_play else tr("Your changes to the board will not be used.")

    def _use(self) -> Item:
        context, board = self._context, self._board
        for track, span in board.items():
            if problem := track_problem(track, span["start"], span["top"], peril=self._peril):
                return closed(context, tr("Not playable yet"), problem, key="use")
        deal = finishing(context, partial(context.table.redeal, BOX, changes={"board": board}))
        detail = tr("The game starts again, and the box remembers this board.")
        asking = Confirm(context, tr("Start again?"), detail, deal)
        return Item(tr("Use this board"), partial(context.open, asking), detail, key="use")
