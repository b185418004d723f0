"""The screen under all others: the lobby, or what every game's own screen builds on."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from typing import ClassVar

from tablebox_device.screens import welcome
from tablebox_device.screens.desk import Cue, Desk, Look, Screen
from tablebox_device.screens.lists import Confirm, Item, Menu, asking_first, finishing
from tablebox_device.screens.pictures import MENU, Picture
from tablebox_device.screens.prompts import Answering
from tablebox_device.screens.starting import Form, choose_game
from tablebox_game.storage.records import Line
from tablebox_game.table import BOX
from tablebox_game.table.views import Prompt


class Home(Screen):
    tunes: ClassVar[Mapping[str, str]] = {}  # by the kind of a line in the log

    def __init__(self, desk: Desk, games: Mapping[str, type["Home"]]) -> None:
        self.desk = desk
        self._games = games

    @classmethod
    def begin(cls, form: Form) -> None:
        """Asks what is needed to start this game."""
        form.ask_who_plays()

    def sides(self) -> tuple[Picture, Picture]:
        """What stays in sight to the left and right of a list or a question."""
        return welcome.page_code(self.desk), welcome.crew(self.desk)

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
            detail = seen + table.undo.text
            desk.open(Confirm(desk, "Undo?", detail, undo, lambda: desk.view.table.move == table.move))
        else:
            undo()


class Lobby(Home):
    def look(self) -> Look:
        first, second = welcome.joining(self.desk)
        crew = welcome.crew(self.desk).hinting(("ok", "Play"), MENU)
        if len(self.desk.displays) < 3:
            second = second.hinting(("ok", "Play"))
            if not self.desk.config.wifi.ssid:  # or the way on to the second code is what matters
                first = first.hinting(("ok", "Play"))
        return Look((first, second, crew))

    def ok(self) -> None:
        self.choose_game()


class Recovery(Menu):
    """It stands in for the home screen until it is answered."""

    leaving = ()

    def __init__(self, desk: Desk) -> None:
        detail = "With no seats, game or medals. The damaged save stays set aside."
        super().__init__(
            desk,
            "SAVE DAMAGED",
            lambda: [
                Item("Put the copy back", partial(desk.table.recover, BOX), desk.view.table.recovery or ""),
                asking_first(desk, "Start afresh", detail, desk.table.decline_recovery),
            ],
        )
