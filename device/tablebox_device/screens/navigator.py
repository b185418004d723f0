"""Which screen is in front, and where each press goes."""

import logging
from collections import deque
from collections.abc import Hashable, Mapping
from math import inf

from tablebox_device.buttons import Gesture
from tablebox_device.config import Button
from tablebox_device.screens.calypso import CalypsoScreen
from tablebox_device.screens.desk import Cue, Desk, Look, Screen
from tablebox_device.screens.fleet import FleetScreen
from tablebox_device.screens.home import Home, Lobby, Recovery
from tablebox_device.screens.menu import MainMenu
from tablebox_device.screens.pictures import Page
from tablebox_game.errors import Refusal
from tablebox_game.table.views import Request, TableView

log = logging.getLogger(__name__)

GAME_SCREENS: Mapping[str, type[Home]] = {"calypso": CalypsoScreen, "fleet": FleetScreen}

_NOTICE_SECONDS = 5
_FORGOTTEN_MENU_SECONDS = 120
_OFFER = "New group? Hold ok for a New table."
_TABLE_TUNES = {"game_started": "start", "undone": "undo", "looked": "look", "time_up": "time"}
_PLAIN_TO_SEE = ("game_started", "looked")  # a notice of these would only hide the screen that says so


class Consent(Screen):
    """A phone's request. It takes the main display, and ok and back."""

    turn = None

    def __init__(self, desk: Desk, request: Request) -> None:
        self._desk, self._request = desk, request

    def look(self) -> Look:
        asking = Page("A PHONE ASKS", (self._request.text,), hint=(("ok", "Allow"), ("back", "Refuse")))
        pictures, main, *_ = self._desk.home.look()
        return Look(tuple(asking if n == main else one.hinting() for n, one in enumerate(pictures)), main)

    def step(self, pair: int, by: int) -> None:
        self._desk.home.step(pair, by)

    def ok(self) -> None:
        self._desk.table.settle(self._request.id, granted=True)

    def back(self) -> None:
        self._desk.table.settle(self._request.id, granted=False)


class Navigator:
    """It is told the time and never reads a clock. `tune` is what the buzzer should play next."""

    def __init__(self, desk: Desk, now: float) -> None:
        self.desk = desk
        self.tune = ""
        self.stirred = self._pressed = now  # by a press or a change; by a press
        desk.home = self._new_home()
        self._recovery = Recovery(desk)
        self._drama: deque[Cue] = deque()
        self._cue_ends = inf
        self._stepping: dict[Button, Screen] = {}  # where each arrow that is down went
        self._offering = bool(desk.view.table.seats or desk.view.table.match)
        self._notice, self._notice_ends = "", inf
        self._trouble = "".join(desk.view.table.troubles[:1])

    @property
    def front(self) -> Screen:
        desk = self.desk
        if desk.view.table.request:
            return Consent(desk, desk.view.table.request)
        if desk.stack:
            return desk.stack[-1]
        return self._recovery if desk.view.table.recovery else desk.home

    @property
    def meaning(self) -> Hashable:
        if request := self.desk.view.table.request:
            return request.id
        return "drama" if self._drama else (self.front, self.front.meaning())

    @property
    def wanted(self) -> bool:
        """Whether the box is waiting for someone to come to it."""
        return bool(self.desk.view.table.request or self.desk.home.calling())

    @property
    def due(self) -> float:
        return min(self._cue_ends, self._notice_ends)

    def look(self, *, at_rest: bool = False) -> Look:
        if self._drama and not at_rest and (picture := self._drama[0].picture):
            return Look((picture,) * len(self.desk.displays))
        return self.front.look()

    def notice(self, *, at_rest: bool = False) -> str:
        if self.desk.view.table.request:
            return ""
        offer = _OFFER if self._offering and self.front is self.desk.home else ""
        return self._trouble if at_rest else self._trouble or self._notice or offer

    def report_stuck(self, button: Button, now: float) -> None:
        stuck = f"The {button} button is stuck."
        log.warning(stuck)
        self._announce(stuck, now)

    def catch_up(self, now: float) -> None:
        """Takes in the table as it is now, and whatever time has brought."""
        desk = self.desk
        before, desk.view = desk.view.table, desk.table.scene.box
        if desk.view.table is not before:
            self._take_in(before, desk.view.table, now)
        if desk.playing and now > self._pressed + _FORGOTTEN_MENU_SECONDS:
            desk.close_all()
        while desk.stack and not desk.stack[-1].stands():
            desk.close()
        if now >= self._notice_ends:
            self._notice, self._notice_ends = "", inf
        self._run_drama(now)

    def press(self, gesture: Gesture, now: float, *, seen: bool) -> None:
        """`seen` says that what is in front now was on the displays when the press began."""
        self.stirred = self._pressed = now
        if gesture.kind == "down":
            self._notice = self._trouble = ""
        try:
            if gesture.button not in ("ok", "back"):
                self._arrow(gesture)
            elif gesture.kind == "hold" and gesture.button == "ok":
                self._open_menu()
            elif gesture.kind == "hold":
                self.front.hold(gesture.button)
            elif gesture.kind == "tap" and self._drama:
                self._cut_drama()
            elif gesture.kind == "tap" and seen:
                self.front.ok() if gesture.button == "ok" else self.front.back()
        except Refusal as refusal:
            self.desk.refuse(refusal.message)
        if gesture.kind == "stuck":
            self.report_stuck(gesture.button, now)
        self.catch_up(now)

    def _arrow(self, gesture: Gesture) -> None:
        button = gesture.button
        if gesture.kind == "down":
            if self._drama:
                self._cut_drama()
            else:
                screen = self._stepping[button] = self.front
                screen.step(int(button[-1]) - 1, 1 if button.startswith("up") else -1)
        elif gesture.kind == "hold":
            if self._stepping.get(button) is self.front:
                self.front.hold(button)
        elif button in self._stepping:
            self._stepping.pop(button).let_go(button, gesture.kind)

    def _announce(self, text: str, now: float) -> None:
        self._notice, self._notice_ends = text, now + _NOTICE_SECONDS

    def _open_menu(self) -> None:
        if not self.desk.view.table.request:
            self.desk.stack[:] = [MainMenu(self.desk, new_table_first=self._offering)]
            self._offering = False

    def _new_home(self) -> Home:
        game = self.desk.view.table.game
        return (GAME_SCREENS[game.name] if game else Lobby)(self.desk, GAME_SCREENS)

    def _take_in(self, before: TableView, table: TableView, now: float) -> None:
        desk = self.desk
        self.stirred = now
        played = (table.move, _game_id(table)) != (before.move, _game_id(before))
        if played or not (table.seats or table.match):  # but a guest who joins may be the new group's first
            self._offering = False
        if played:
            desk.home.turn = 0
        if (_game_id(table), table.recovery) != (_game_id(before), before.recovery):
            desk.home = self._new_home()
            desk.close_all()
            self._cut_drama()
        if table.troubles != before.troubles:
            self._trouble = next((one for one in table.troubles if one not in before.troubles), "")
        last = before.log[-1].n if before.log else 0
        lines = [line for line in table.log if line.n > last]
        if any(line.kind == "undone" for line in lines):
            self._cut_drama()
        for line in lines:
            if line.notice:
                notice = "" if line.kind in _PLAIN_TO_SEE else line.text
                desk.cues.append(Cue(_TABLE_TUNES.get(line.kind, ""), notice=notice))
        desk.cues += desk.home.cues(lines)
        self._mark_arrivals(before, table)

    def _mark_arrivals(self, before: TableView, table: TableView) -> None:
        desk = self.desk
        if len(table.seats) > len(before.seats):
            desk.cues.append(Cue("joined"))
        if table.match and table.match.ending and not (_game_id(before) == table.match.id and _over(before)):
            desk.cues.append(Cue("won" if table.match.ending.winner == "crew" else "lost"))
            if desk.paperwork:
                desk.paperwork.result(table)
        if table.request and table.request != before.request:
            desk.cues.append(Cue("request"))

    def _run_drama(self, now: float) -> None:
        desk = self.desk
        for cue in desk.cues:
            if cue.notice:
                self._announce(cue.notice, now)
        self._drama += [cue for cue in desk.cues if cue.tune or cue.picture]
        desk.cues.clear()
        if self._drama and (desk.stack or desk.view.table.request):
            self._cut_drama()
        if now >= self._cue_ends:
            self._drama.popleft()
            self._cue_ends = inf
        while self._drama and self._cue_ends == inf:
            cue = self._drama[0]
            self.tune = cue.tune or self.tune
            if cue.picture:
                self._cue_ends = now + cue.seconds
            else:
                self._drama.popleft()

    def _cut_drama(self) -> None:
        """Skips to its last tune, which says how things came out."""
        self.tune = next((cue.tune for cue in reversed(self._drama) if cue.tune), self.tune)
        self._drama.clear()
        self._cue_ends = inf


def _game_id(table: TableView) -> int | None:
    return table.match.id if table.match else None


def _over(table: TableView) -> bool:
    return bool(table.match and table.match.ending)
