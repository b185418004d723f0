"""The one lock, and the one way that a room changes: save it, then show it."""

import logging
import math
import threading
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from tablebox_game.contract import Event
from tablebox_game.errors import Clash, StoreFailure
from tablebox_game.table.room import Room, new_id
from tablebox_game.table.saves import Saves
from tablebox_game.table.scene import Scene
from tablebox_game.table.view import Request, Timer

REQUEST_SECONDS = 30

_log = logging.getLogger(__name__)


class Reply(Enum):
    DONE = "done"  # and on disk
    WAITING = "waiting"  # for ok on the box


@dataclass(frozen=True)
class _Pending:
    request: Request
    subject: object
    grant: Callable[[], object]
    until: float


class Keeper:
    """Every method but `watch` is called with `lock` held. `room` and `scene` may be read without it."""

    def __init__(self, folder: Path, clock: Callable[[], float]) -> None:
        self.lock = threading.RLock()
        self.clock = clock
        self.saves = Saves(folder)
        self.store, self.room = self.saves.open()
        self._timer_ends: float | None = None  # a restored timer starts paused
        self._on_offer = self.saves.on_offer
        self._pending: _Pending | None = None
        self._troubles: dict[str, str] = {}
        self._watchers: list[Callable[[], None]] = []
        if self.saves.found_damage and not self._on_offer:
            self._troubles["storage"] = self.room.words.say("no_recovery")
        self.scene = self._stage(self.room, None)

    def watch(self, watcher: Callable[[], None]) -> None:
        self._watchers.append(watcher)

    def commit(self, room: Room) -> Reply:
        before = self.room
        if room is before:
            return Reply.DONE
        pending = self._pending if _position(room) == _position(before) else None
        self._troubles.pop("storage", None)
        # Staged first: a room that cannot be shown must not be saved.
        scene = self._stage(kept := room.trimmed(), pending)
        try:
            self.store.save(before, room)
        except StoreFailure as failure:
            self.report("storage", failure.message)
            raise
        self.room, self._pending = kept, pending
        self._show(scene)
        return Reply.DONE

    def commit_timer(self, room: Room, *, running: bool) -> Reply:
        was, self._timer_ends = self._timer_ends, self.clock() + room.party.timer if running else None
        try:
            return self.commit(room)
        except StoreFailure:
            self._timer_ends = was
            self.refresh()
            raise

    def reload(self) -> None:
        self.room, self._pending, self._on_offer = self.store.load(), None, self.saves.on_offer
        self.refresh()

    def refresh(self) -> None:
        self._show(self._stage(self.room, self._pending))

    def report(self, source: str, trouble: str) -> None:
        if self._troubles.get(source, "") != trouble:
            self._troubles[source] = trouble
            self.refresh()

    def timer(self, room: Room) -> Timer | None:
        if not room.party.timer:
            return None
        if self._timer_ends is None:
            return Timer(room.party.timer, running=False)
        return Timer(max(0, math.ceil(self._timer_ends - self.clock())), running=True)

    @property
    def subject(self) -> object:
        """What the waiting request would bring in, where its sentence does not tell it from another."""
        return self._pending.subject if self._pending else None

    def ask(self, asking: Event, grant: Callable[[], object], subject: object = None) -> Reply:
        """Puts a request to the box. One at a time, so that nobody can swap it under a finger."""
        self.expire()
        text = self.room.words.say(f"ask_{asking.kind}", **asking.values)
        if self._pending is None:
            request = Request(new_id(), asking.kind, text)
            self._pending = _Pending(request, subject, grant, self.clock() + REQUEST_SECONDS)
            self.refresh()
        elif (self._pending.request.text, self._pending.subject) != (text, subject):
            raise Clash("box_busy", f"Press ok or back on the box first. {self._pending.request.text}")
        return Reply.WAITING

    def settle(self, request_id: str, *, granted: bool) -> None:
        self.expire()
        pending = self._pending
        if pending is None or pending.request.id != request_id:
            raise Clash("no_request", "That request is no longer waiting.")
        self._pending = None
        try:
            if granted:
                pending.grant()
        finally:
            if self.scene.public.request:
                self.refresh()

    def expire(self) -> None:
        if self._pending and self.clock() >= self._pending.until:
            self._pending = None
            self.refresh()

    def _stage(self, room: Room, pending: _Pending | None) -> Scene:
        troubles = tuple(filter(None, self._troubles.values()))
        return Scene(room, pending.request if pending else None, self.timer(room), troubles, self._on_offer)

    def _show(self, scene: Scene) -> None:
        self.scene = scene
        for watcher in self._watchers:
            try:
                watcher()
            except Exception as error:  # the move is saved, so its maker must still hear that it was
                _log.error("A watcher failed with %s", type(error).__name__)


def _position(room: Room) -> tuple[int, str | None]:
    """Changes with every move, undo, deal and new table: each of those cancels a request."""
    return room.party.id, room.play.move.id if room.play else None
