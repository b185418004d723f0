"""Server-sent events. A stream is a task on the server's event loop, and costs no thread.

A client that falls behind skips straight to the newest view, and delays nobody.
"""

import asyncio
from collections import Counter, deque
from collections.abc import Callable
from functools import cached_property, partial

from flask import Blueprint, Response, request

from tablebox_game.table import Phone, Table
from tablebox_game.table.present import Views
from tablebox_web.connections import Connection
from tablebox_web.gateway import STREAM, Write
from tablebox_web.json_io import phone, refusal, view
from tablebox_web.patches import Members, Patcher, members

MAX_STREAMS = 400
PING_SECONDS = 5
_MAX_BEHIND = 16  # changes that wait for one stream's turn on the loop
_PING = b"event: ping\ndata: {}\n\n"
_STRANGER = Phone()


class Update:
    """The table after one change, with the work that all streams share."""

    def __init__(self, views: Views) -> None:
        self.views = views

    @cached_property
    def patcher(self) -> Patcher:
        return Patcher(self.views.encoded(_STRANGER))


class Viewer:
    """What one stream has been sent, and so what it must be sent next."""

    def __init__(self, phone: Phone, *, wants_patches: bool) -> None:
        self._phone = phone
        self._wants_patches = wants_patches
        self._shown = b""
        self._members: Members = {}

    def event(self, update: Update) -> bytes:
        """Empty if this viewer's own view is as it was, whatever else has changed."""
        whole = update.views.encoded(self._phone)
        if whole == self._shown:
            return b""
        self._shown = whole
        if self._wants_patches:
            before, self._members = self._members, members(whole)
            if before:
                return b"event: patch\ndata: %b\n\n" % update.patcher.patch(before, self._members)
        return b"data: %b\n\n" % whole


class _Stream:
    def __init__(self, viewer: Viewer, holder: str, connection: Connection, present: Update) -> None:
        self.holder = holder
        self.connection = connection
        self._viewer = viewer
        self._unsent = deque([present], _MAX_BEHIND)
        self._ping_is_due = False
        self._wake = asyncio.Event()

    def offer(self, update: Update) -> None:
        if not self.connection.writable.is_set():
            self._unsent.clear()
        self._unsent.append(update)
        self._wake.set()

    async def run(self, write: Write) -> None:
        connection = self.connection
        connection.gone.add_done_callback(lambda _: self._wake.set())
        connection.stop_listening()
        self._plan_ping()
        while not connection.gone.done():
            if not connection.writable.is_set():
                await connection.writable.wait()
            elif self._unsent:
                if event := self._viewer.event(self._unsent.popleft()):
                    await write(event)
            elif self._ping_is_due:
                self._plan_ping()
                await write(_PING)
            else:
                self._wake.clear()
                await self._wake.wait()

    def stop_pings(self) -> None:
        self._ping_timer.cancel()

    def _plan_ping(self) -> None:
        self._ping_is_due = False
        self._ping_timer = asyncio.get_running_loop().call_later(PING_SECONDS, self._want_ping)

    def _want_ping(self) -> None:
        self._ping_is_due = True
        self._wake.set()


class Streams:
    """Every open event stream. It watches the Table, and sends each phone its own view when that changes.

    `call_soon` hands a function to the event loop, which alone changes what is here.
    """

    def __init__(self, table: Table, call_soon: Callable[[Callable[[], object]], None]) -> None:
        self._table = table
        self._open: list[_Stream] = []  # oldest first
        self._present = Update(table.scene)
        table.watch(lambda: call_soon(partial(self._publish, Update(table.scene))))

    def routes(self) -> Blueprint:
        routes = Blueprint("views", __name__, url_prefix="/api")

        @routes.get("/view")
        def present() -> Response:
            return view(self._table)

        @routes.get("/events")
        def events() -> Response:
            caller = Phone() if "public" in request.args else phone()  # EventSource always sends its cookies
            seated = self._table.scene.is_seated(caller)
            holder = caller.key if seated else str(request.remote_addr)
            held = self._held()
            if not seated and held.total() >= MAX_STREAMS and held[holder] == max(held.values()):
                return refusal(
                    429, "too_many_streams", "Too many pages are open. Close some, then try again."
                )
            if request.method == "GET":
                viewer = Viewer(caller, wants_patches="patches" in request.args)
                request.environ[STREAM] = partial(self._serve, viewer, holder)
            return Response(iter(()), mimetype="text/event-stream")

        return routes

    def _held(self) -> Counter[str]:
        return Counter(stream.holder for stream in self._open.copy())

    async def _serve(self, viewer: Viewer, holder: str, connection: Connection, write: Write) -> None:
        if len(self._open) >= MAX_STREAMS:
            self._make_room()
        stream = _Stream(viewer, holder, connection, self._present)
        self._open.append(stream)
        try:
            await stream.run(write)
        finally:
            stream.stop_pings()
            if stream in self._open:
                self._open.remove(stream)

    def _make_room(self) -> None:
        """Whoever holds the most gives up their oldest, so hoarding locks nobody out."""
        [(hoarder, _)] = self._held().most_common(1)
        oldest = next(stream for stream in self._open if stream.holder == hoarder)
        self._open.remove(oldest)
        oldest.connection.drop()

    def _publish(self, update: Update) -> None:
        self._present = update
        for stream in self._open:
            stream.offer(update)
