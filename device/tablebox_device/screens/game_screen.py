"""The default screen for any game, and the way that every game is played with no phone."""

from functools import partial

from tablebox_device.screens import welcome
from tablebox_device.screens.canvas import Hint
from tablebox_device.screens.context import Layout
from tablebox_device.screens.home import HomeScreen
from tablebox_device.screens.phoneless import SecretScreen
from tablebox_device.screens.pictures import MENU, MENU_AND_CODE, Page, Picture, Poster, Row
from tablebox_game.table import BOX
from tablebox_game.table.views import Call, Prompt

_LATEST_LINES = 3


class GameScreen(HomeScreen):
    """What happened on the left, the status in the middle, and the players on the right.

    A game's own screen subclasses this, and overrides `sides`, `status` or `ending` for better pictures.
    """

    _put_off: tuple[str, ...] = ()  # the seats that were not here when called, the latest last

    def layout(self) -> Layout:
        left, right = self.sides()
        if not self.context.playing:
            middle = self.ending().hinting(("ok", "Again"), MENU)
        else:
            middle = (
                self._call_picture(call) if (call := self._call) else self.status().hinting(*self._hint())
            )
        return Layout((left, middle, right), main=1)

    def sides(self) -> tuple[Picture, Picture]:
        context, table = self.context, self.context.view.table
        assert table.match
        latest = Page("NEWEST FIRST", tuple(f"• {line.text}" for line in table.log[::-1][:_LATEST_LINES]))
        if not context.playing:
            return latest, welcome.standings(context)
        rows = (Row(context.name(seat), "to play" * (seat in table.waiting)) for seat in table.match.names)
        return latest, Page("PLAYERS", tuple(rows))

    def status(self) -> Picture:
        """The middle picture, while nobody is called to the box."""
        table = self.context.view.table
        assert table.match
        assert table.game
        return Poster(table.match.title.upper(), "", table.game.status)

    def ending(self) -> Picture:
        """The middle picture, once the game is over."""
        match = self.context.view.table.match
        assert match
        assert match.ending
        return Poster("GAME OVER", "", match.ending.verdict)

    def calling(self) -> str | None:
        return self._call.seat if self._call else None

    def ok(self) -> None:
        context = self.context
        if not context.playing:
            self.choose_game()
        elif call := self._call:
            if isinstance(call.reason, Prompt):
                self.answer_call(call.seat, call.reason)
            else:
                context.open(SecretScreen(context, call.seat, news=call.reason))
        elif context.view.prompts:
            self.answer(context.view.prompts[0])

    def back(self) -> None:
        if called := self.calling():
            self._put_off = (*(seat for seat in self._put_off if seat != called), called)

    def answer_call(self, seat: str, prompt: Prompt) -> None:
        """What ok does for a player who has come to the box for this prompt."""
        if prompt.reads_secret:
            done = partial(self.context.table.answer, BOX, prompt.id, (prompt.options[0].id,))
            self.context.open(SecretScreen(self.context, seat, then=done))
        else:
            self.answer(prompt)

    def call_label(self, prompt: Prompt) -> str:
        """The hint beside ok for `answer_call`."""
        return "Go"

    @property
    def _call(self) -> Call | None:
        places = {seat: place for place, seat in enumerate(self._put_off)}
        return min(self.context.view.calls, key=lambda call: places.get(call.seat, -1), default=None)

    def _call_picture(self, call: Call) -> Picture:
        text, label = "You have a new secret", "Go"
        if isinstance(call.reason, Prompt):
            text, label = call.reason.text, self.call_label(call.reason)
        others = any(other.seat != call.seat for other in self.context.view.calls)
        hint = (("ok", label), ("back", "Not here") if others else MENU)
        return Poster("TO THE BOX", self.context.name(call.seat), text, hint=hint)

    def _hint(self) -> Hint:
        return (("ok", "Answer"), MENU) if self.context.view.prompts else (MENU_AND_CODE,)
