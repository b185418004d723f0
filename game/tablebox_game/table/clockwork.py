"""What happens by itself as time passes. It reads a monotonic clock, so the date means nothing to it."""

import logging
from random import Random

from tablebox_game.contract import Sight
from tablebox_game.errors import Refusal, StoreFailure
from tablebox_game.table import moves
from tablebox_game.table.keeper import Keeper
from tablebox_game.table.room import Play

COPY_SECONDS = 60
AFTER_UNDO_SECONDS = 5  # a bot holds back, so that people can take back more than its move

_log = logging.getLogger(__name__)


class Clockwork:
    def __init__(self, keeper: Keeper, generator: Random, bot_seconds: float) -> None:
        self._keeper = keeper
        self._generator = generator
        self._bot_seconds = bot_seconds
        self._seen: Play | None = None
        self._pause_ends: float | None = None
        self._bots_from = 0.0
        self._copied: object = None
        self._copy_from = 0.0
        keeper.watch(self._notice)
        self._notice()

    def tick(self) -> None:
        with self._keeper.lock:
            try:
                self._keeper.expire()
                self._end_pause()
                self._run_timer()
                self._move_a_bot()
            except StoreFailure:  # the table has been told, and the next tick tries again
                pass
        if self._keeper.clock() >= self._copy_from:
            self.keep_good_copy()

    def keep_good_copy(self) -> None:
        room = self._keeper.room
        if room is self._copied or not (room.party.joined or room.log):
            return
        self._copied, self._copy_from = room, self._keeper.clock() + COPY_SECONDS
        try:
            self._keeper.saves.keep_good_copy()
        except Refusal as failure:
            _log.warning("%s", failure)

    def _notice(self) -> None:
        play, seen, now = self._keeper.room.play, self._seen, self._keeper.clock()
        if play is seen:
            return
        self._seen = play
        pause = play.game.pause(play.state) if play else None
        if play is None or pause is None:
            self._pause_ends = None
        elif self._pause_ends is None or seen is None or seen.match.id != play.match.id:
            self._pause_ends = now + pause
        undone = play and seen and seen.move.previous == play.move.id
        self._bots_from = now + (AFTER_UNDO_SECONDS if undone else self._bot_seconds)

    def _end_pause(self) -> None:
        if self._pause_ends is not None and self._keeper.clock() >= self._pause_ends:
            self._keeper.commit(moves.resume(self._keeper.room))

    def _run_timer(self) -> None:
        keeper = self._keeper
        timer = keeper.timer(keeper.room)
        if timer and timer.left == 0:
            keeper.commit(keeper.room.with_party(timer=0).announcing("time_up"))
        elif timer != keeper.scene.public.timer:
            keeper.refresh()

    def _move_a_bot(self) -> None:
        keeper = self._keeper
        room, play = keeper.room, keeper.room.play
        # A bot's move would cancel a request before anyone reached the box.
        if play is None or keeper.scene.public.request or keeper.clock() < self._bots_from:
            return
        bots = {seat.id for seat in room.party.seats if seat.kind == "bot"}
        for prompt, ask in play.asks.items():
            if ask.seats and bots.issuperset(ask.seats):
                choice = play.game.bots["good"](
                    Sight(play.game, play.state, ask.seats[0]), ask, self._generator
                )
                keeper.commit(moves.answer(room, prompt, choice))
                return
