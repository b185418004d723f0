"""The screen under all others: the lobby, or what every game's own screen builds on."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from typing import ClassVar

from tablebox_device.screens import welcome
from tablebox_device.screens.desk import Cue, Desk, Look, Screen
from tablebox_device.screens.lists import Confirm, Item, Menu, finishing
from tablebox_device.screens.pictures import MENU
from tablebox_device.screens.prompts import Answering
from tablebox_device.screens.starting import Form, choose_game
from tablebox_game.table import BOX
from tablebox_game.table.records import Line
from tablebox_game.table.view import Prompt


class Home(Screen):
    tunes: ClassVar[Mapping[str, str]] = {}  # by the kind of a line in the log

    def __init__(self, desk: Desk, games: Mapping[str, type["Home"]]) -> None:
        self.desk = desk
        self._games = games

    @classmethod
    def begin(cls, form: Form) -> None:
        """Asks what is needed to start this game."""
        form.ask_who_plays()

    def cues(self, lines: Sequence[Line]) -> list[Cue]:
        """How to mark what has just happened."""
        return [Cue(self.tunes[line.kind]) for line in lines if line.kind in self.tunes]

    def menu_items(self) -> list[Item]:
        """The game's own entries in the menu."""
        return [
            Item(action.text, partial(self.answer, action), action.help) for action in self.desk.view.actions
        ]

    def calling(self) -> str | None:
        """The player with no phone whom the box is waiting for."""
        return next((prompt.seats[0] for prompt in self.own_prompts()), None)

    def own_prompts(self) -> list[Prompt]:
        """Those that one player with no phone must answer."""
        phoneless = self.desk.phoneless
        return [p for p in self.desk.view.prompts if len(p.seats) == 1 and p.seats[0] in phoneless]

    def meaning(self) -> Hashable:
        return self.desk.playing, self.calling()

    def answer(self, prompt: Prompt) -> None:
        self.desk.open(Answering(self.desk, prompt))

    def choose_game(self) -> None:
        choose_game(self.desk, lambda form: self._games[form.offer.name].begin(form))

    def undo(self, *, ask: bool = False) -> None:
        desk, table = self.desk, self.desk.view.table
        undo = finishing(desk, partial(desk.table.undo, BOX, table.move))
        if table.undo and (ask or table.undo.confirm):
            seen = "It cannot be unseen. " if table.undo.confirm else ""
            desk.open(Confirm(desk, "Undo?", seen + table.undo.text, undo))
        else:
            undo()


class Lobby(Home):
    def look(self, displays: int) -> Look:
        first, second = welcome.joining(self.desk)
        crew = welcome.crew(self.desk).hinting(("ok", "Play"), MENU)
        if displays < 3:
            first, second = first.hinting(("ok", "Play")), second.hinting(("ok", "Play"))
        return Look((first, second, crew))

    def ok(self) -> None:
        self.choose_game()


def recovery(desk: Desk) -> Menu:
    items = [
        Item("Put the copy back", partial(desk.table.recover, BOX), desk.view.table.recovery or ""),
        Item("Start afresh", desk.table.decline_recovery, "The damaged save stays set aside."),
    ]
    return Menu(desk, "SAVE DAMAGED", lambda: items if desk.view.table.recovery else [])
