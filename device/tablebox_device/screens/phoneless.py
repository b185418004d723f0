"""A secret for a player with no phone: on a slip, or on the shielded display while a button is held."""

from collections.abc import Callable, Hashable
from typing import Literal

from tablebox_device.config import Button
from tablebox_device.screens.context import Cue, Layout, Screen, ScreenContext
from tablebox_device.screens.lists import Confirm
from tablebox_device.screens.pictures import BACK, Page, Picture, Poster
from tablebox_game.contract import News
from tablebox_game.shown import Secret


class SecretScreen(Screen):
    """One line of the secret to each hold. Every role has as many lines, so all press alike."""

    turn = None

    def __init__(
        self,
        context: ScreenContext,
        seat: str,
        *,
        news: News = "all",
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """With `news` of "added", it starts after the lines that every seat has."""
        self._context, self._seat, self._then = context, seat, then
        self._secret: Secret | None = None
        self._news = news
        self._read = 0
        self._displays = context.displays
        self._showing: int | None = None
        self._slip: Literal["none", "printing", "printed"] = "none"

    def stands(self) -> bool:
        return self._seat in self._context.phoneless and self._context.playing

    def meaning(self) -> Hashable:
        return self._finished

    def layout(self) -> Layout:
        if self._context.displays != self._displays:  # or a loose wire could move it out from behind the hand
            self._showing = None
        name = self._context.name(self._seat)
        away = Poster("LOOK AWAY", name, "is reading a secret")
        return Layout((away, self._cover(name), away), 1, shielded=True, secret=self._part())

    def step(self, pair: int, by: int) -> None:
        """Up shows the next part, and down the last one again."""
        if self._secret is None:
            self._secret = self._context.table.look(self._seat)
            self._read = (self._secret.fixed_lines or 0) if self._news == "added" else 0
        elif self._finished:  # after the last part, it may be someone else's thumb
            self._secret = self._context.table.look(self._seat)
        self._context.cues.append(Cue("look"))
        self._displays = self._context.displays
        self._showing = (self._read if by > 0 else max(0, self._read - 1)) % self._parts

    def let_go(self, button: Button, how: Literal["tap", "release", "stuck"]) -> None:
        if how == "release" and self._showing is not None and (button.startswith("up") or not self._read):
            self._read += 1
        self._showing = None

    def ok(self) -> None:
        context = self._context
        if self._finished:
            self._then()
            context.close_all()
        elif context.print_jobs and self._slip == "none":
            question = f"Print for {context.name(self._seat)}?"
            warning = "The slip comes out face up. Cover the printer first."
            context.open(Confirm(context, question, warning, self._print, self.stands))
        elif self._slip == "none":
            context.refuse("Hold\xa0▲ to read each part first.")

    def back(self) -> None:
        self._context.close()

    def _print(self) -> None:
        context = self._context
        assert context.print_jobs
        secret = context.table.look(self._seat)
        self._slip = "printing"
        context.print_jobs.slip(self._seat, secret, context.names, self._slip_is_out)

    def _slip_is_out(self, printed: bool) -> None:
        self._slip = "printed" if printed else "none"

    @property
    def _parts(self) -> int:
        """A secret that is only a title has one."""
        return max(1, len(self._secret.lines)) if self._secret else 1

    @property
    def _finished(self) -> bool:
        all_read = self._secret is not None and self._read >= self._parts
        return all_read or self._slip == "printed"

    def _cover(self, name: str) -> Picture:
        if self._finished:
            told = "Take your slip." if self._slip == "printed" else "That is all."
            return Poster("PRIVATE", name, f"{told} Hold\xa0▲ to read it again.", hint=(("ok", "Done"), BACK))
        if self._slip == "printing":
            return Poster("PRIVATE", name, "Cover your slip as it comes out.", hint=(BACK,))
        part = f"part {self._read + 1} of {self._parts}" if self._secret else "your secret"
        hint = (("hold ▲", "Read"), ("ok", "Print") if self._context.print_jobs else BACK)
        return Poster("PRIVATE", name, f"Shield this display. Hold\xa0▲ to see {part}.", hint=hint)

    def _part(self) -> Picture | None:
        if self._secret is None or self._showing is None:
            return None
        lines = self._secret.lines[self._showing : self._showing + 1]
        headline = "" if self._showing else self._secret.title
        return Page("PRIVATE", lines, headline, f"part {self._showing + 1}", hint=(("let go", "Hide"),))
