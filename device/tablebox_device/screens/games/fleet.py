"""Space Fleet: a track to each display. With real cards, the buttons under a display move its track."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, cast

from tablebox_device.config import BUTTONS, Button
from tablebox_device.screens.canvas import RIGHT, Canvas, Hint
from tablebox_device.screens.context import Cue, Layout
from tablebox_device.screens.fonts import BOLD, HUGE, SMALL
from tablebox_device.screens.game_screen import GameScreen
from tablebox_device.screens.lists import Confirm, Item, Menu, Reading, finishing
from tablebox_device.screens.pictures import ARROWS, BACK, MENU, MENU_AND_CODE, Page, Picture, Poster, Row
from tablebox_device.screens.prompts import Answering
from tablebox_device.screens.starting import StartMenus
from tablebox_game.fleet.views import FleetPublic, TrackView
from tablebox_game.storage.records import Line
from tablebox_game.table import BOX
from tablebox_game.table.start_form import StartChoices, values_in
from tablebox_game.table.views import Prompt

_CROSS = "#...# .#.#. ..#.. .#.#. #...#"
_STAR = "..#.. ##### .###. .###. .#.#."
_UNDO = ("back", "Undo")
_END_ROUND = "end_round"


@dataclass(frozen=True)
class Tracker(Picture):
    """One track, large. Its parts keep to the display's eight-row pages, so that a step sends few bytes."""

    track: TrackView
    corner: str = ""
    others: tuple[TrackView, ...] = ()  # shown small, where they have no display of their own

    def draw(self, canvas: Canvas) -> None:
        track = self.track
        if self.others:
            canvas.title(f"{track.short.upper()} {_change(track)}", self.corner)
            canvas.text(0, 15, str(track.value), HUGE)
            for row, other in enumerate(self.others):
                line = f"{other.short} {other.value}{'!' if other.warning else ''}"
                canvas.text(RIGHT - SMALL.width(line), 11 + 10 * row, line)
        else:
            canvas.title(track.short.upper(), self.corner)
            canvas.text(max(0, 44 - HUGE.width(str(track.value))), 15, str(track.value), HUGE)
            canvas.text(52, 12, _change(track), BOLD)
            canvas.text(RIGHT - SMALL.width(f"of {track.top}"), 15, f"of {track.top}")
        if track.warning:
            (warning,) = canvas.in_turn(canvas.wrap(track.warning, RIGHT - 54))
            canvas.tag(RIGHT - SMALL.width(warning) - 4, 32, warning)
        self._gauge(canvas)
        canvas.hint(self.hint)

    def _gauge(self, canvas: Canvas) -> None:
        track, left, length = self.track, 7, RIGHT - 13
        steps = track.top - track.bottom
        gap = 1 if length // steps > 2 else 0
        for step in range(steps):
            start, end = (left + length * n // steps for n in (step, step + 1))
            full = step < track.value - track.bottom
            canvas.fill(start, 44 if full else 50, end - start - gap, 7 if full else 1)
        if track.loses:
            canvas.art(0, 45, _CROSS)
        if track.wins:
            canvas.art(RIGHT - 5, 45, _STAR)


def _change(track: TrackView) -> str:
    return f"{track.change:+}" if track.change else ""


class FleetScreen(GameScreen):
    tunes: ClassVar[Mapping[str, str]] = {"round": "turn", "event": "card", "envelope": "launch"}
    _picked = 0  # the track that is large when they do not all fit

    @property
    def game(self) -> FleetPublic:
        return cast(FleetPublic, self.context.view.table.game)

    @property
    def _is_board(self) -> bool:
        return self.game.cards == "table"

    @property
    def _one_pair(self) -> bool:
        """On the starter build, the first pair moves whichever track is picked."""
        config = self.context.config
        return len(config.displays) < 3 or not config.all_buttons.issuperset(BUTTONS)

    def layout(self) -> Layout:
        game, displays = self.game, self.context.displays
        if game.result:
            board, rounds = self.sides()
            over = Poster("GAME OVER", game.result.headline, game.result.why, hint=(("ok", "Again"), _UNDO))
            return Layout((board, over, rounds.hinting(MENU_AND_CODE)), main=1)
        hints = self._hints()
        if len(displays) == 1 or (len(displays) == 2 and self._one_pair):
            track = game.board[self._picked]
            others = tuple(other for other in game.board if other is not track)
            tracker = Tracker(track, self._round, others, hint=sum(hints, ()))
            return Layout((tracker, self._situation())[: len(displays)])
        corners = [self._round, self._mover, "Tokens " + "+".join(str(deck.tokens) for deck in game.decks)]
        if self._is_board and self._one_pair:
            corners[self._picked] = ARROWS
        # Each track stays over its own buttons. One whose display is missing is shown small on the rest.
        missing = [n for n in range(len(game.board)) if n not in displays]
        others, spare = tuple(game.board[n] for n in missing), sum((hints[n] for n in missing), ())
        trackers = (Tracker(game.board[n], corners[n], others, hint=hints[n] + spare) for n in displays)
        return Layout(tuple(trackers), main=1)

    def sides(self) -> tuple[Picture, Picture]:
        game = self.game
        board = Page("THE BOARD", tuple(Row(track.short, str(track.value)) for track in game.board))
        return board, Poster("ROUNDS PLAYED", str(game.round)) if game.result else self._situation()

    def _hints(self) -> tuple[Hint, Hint, Hint]:
        if not self._is_board:
            answer = (
                (("ok", "Your move" if self.calling() else "Answer"),) if self.context.view.prompts else ()
            )
            if len(self.context.displays) == 1:
                return answer, ((ARROWS, "Track"),), (_UNDO, MENU)
            return (_UNDO,), answer, (MENU_AND_CODE,)
        if self._one_pair:
            return ((ARROWS, "Move"), ("hold back", "Next")), (("ok", "End the round"),), (_UNDO, MENU)
        return ((ARROWS, "Move"), _UNDO), (("ok", "End the round"),), (MENU_AND_CODE,)

    @property
    def _round(self) -> str:
        return f"Round {self.game.round}"

    @property
    def _mover(self) -> str:
        game = self.game
        return next((d.label for d in game.decks if d.id == game.acting), f"{game.phase.title()} phase")

    def step(self, pair: int, by: int) -> None:
        if not self.context.playing:
            super().step(pair, by)
        elif not self._is_board:
            self._picked = (self._picked - by) % len(self.game.board)
        else:
            if not self._one_pair:
                self._picked = pair
            self.context.table.move_track(BOX, self.game.board[pair or self._picked].id, by)

    def hold(self, button: Button) -> None:
        if button == "back":
            self._picked = (self._picked + 1) % len(self.game.board)

    def ok(self) -> None:
        context = self.context
        ending = [p for p in context.view.prompts if any(option.id == _END_ROUND for option in p.options)]
        if not context.playing:
            self.choose_game()
        elif ending:
            context.table.answer(BOX, ending[0].id, (_END_ROUND,))
        elif context.view.prompts:
            self.answer(context.view.prompts[0])

    def back(self) -> None:
        self.undo(ask=not self._is_board)

    def answer(self, prompt: Prompt) -> None:
        openly = not self.game.realistic
        self.context.open(
            Answering(self.context, prompt, openly=openly, beside=self._situation, after=self._spaces)
        )

    def menu_items(self) -> list[Item]:
        context = self.context
        if not context.playing:
            return []
        label = "Log an action" if self._is_board else "Answer here"
        items = [
            Item(label, partial(self.answer, prompt), prompt.text) for prompt in context.view.prompts[:1]
        ]
        items.append(
            Item("This round", lambda: context.open(Reading(context, self._this_round)), self.game.status)
        )
        items += super().menu_items()
        if self._is_board:
            items.append(Item("Board", self._change_board, "Set where each track starts and ends."))
        return items

    def _change_board(self) -> None:
        context, match = self.context, self.context.view.table.match
        assert match
        offer = next(offer for offer in context.table.archive.offers() if offer.name == match.game)
        menus = StartMenus(context, offer, StartChoices(values=values_in(offer, match.options)))
        group = next(setting.group for setting in offer.settings if setting.key.startswith("board."))
        deal = finishing(
            context, lambda: context.table.redeal(BOX, changes={"board": menus.form.options["board"]})
        )
        detail = "The game starts again, and the box remembers this board."
        use = Item(
            "Use this board", lambda: context.open(Confirm(context, "Start again?", detail, deal)), detail
        )
        context.open(Menu(context, "BOARD", lambda: [*menus.settings(group), use]))

    def _this_round(self) -> Layout:
        situation, spaces = self._situation().hinting((ARROWS, "Page"), BACK), self._spaces()
        if len(self.context.displays) == 1:
            return Layout((replace(situation, lines=situation.lines + spaces.lines),))
        return Layout((situation, spaces, self.sides()[0])[: len(self.context.displays)])

    def _situation(self) -> Page:
        game = self.game
        lines: list[str | Row] = [game.status]
        lines += [Row(deck.label, "passed" if deck.passed else f"{deck.tokens} left") for deck in game.decks]
        if card := game.resolving or game.event:
            lines += [f"{card.name}: {' '.join(card.rules)}"]
        if game.event and not game.resolving:
            lines += [Row(need.text, need.progress) for need in game.event.needs]
        return Page(self._round.upper(), tuple(lines))

    def _spaces(self) -> Page:
        def use(used: int, limit: int | None, closed: bool) -> str:
            return "closed" if closed else str(used) if limit is None else f"{used}/{limit}"

        return Page("SPACES", tuple(Row(s.label, use(s.used, s.limit, s.closed)) for s in self.game.spaces))

    def cues(self, lines: Sequence[Line]) -> list[Cue]:
        cues = []
        for line in lines:
            if line.kind == "track":
                track = next(track for track in self.game.board if track.id == line.values["track"])
                cues.append(Cue("up" if line.values["by"] > 0 else "warning" if track.warning else "down"))
            elif line.kind in ("event", "envelope") and not self._is_board:
                cues.append(Cue(notice=line.text))
            elif line.kind == "round" and self._is_board and self.game.round > 1:
                cues.append(Cue(notice=self.game.status))  # the table must turn over its own event card
        return cues + super().cues(lines)


SCREEN = FleetScreen
