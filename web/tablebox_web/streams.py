"""Server-sent events. The server hands each stream's socket over, so a stream costs no thread.

Sockets never block. A client that falls behind skips straight to the newest view, and delays nobody.
"""

import selectors
import socket
import threading
import time
from collections import Counter
from dataclasses import dataclass
from functools import partial

from flask import Blueprint, Response, request

from tablebox_game.table import Phone, Table
from tablebox_web.json_io import phone, refusal, view
from tablebox_web.server import TAKE_SOCKET

MAX_STREAMS = 400
PING_SECONDS = 5
_VANISHED_MS = 30_000  # how long the kernel waits for a client that takes nothing
_SWEEP_SECONDS = 0.1
_PING = b"event: ping\ndata: {}\n\n"


@dataclass(eq=False)
class _Stream:
    socket: socket.socket
    phone: Phone
    holder: str
    chunked: bool
    shown: bytes = b""
    unsent: bytes = b""


class Streams:
    """Every open event stream. It watches the Table, and sends each phone its own view when that changes."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._lock = threading.Lock()
        self._open: list[_Stream] = []
        self._hang_ups = selectors.DefaultSelector()
        self._closing = threading.Event()
        self._sweeper = threading.Thread(target=self._sweep, name="streams", daemon=True)
        self._sweeper.start()
        table.watch(self._publish)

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
            if not self._make_room(holder, seated=seated):
                return refusal(
                    429, "too_many_streams", "Too many pages are open. Close some, then try again."
                )
            if request.method == "GET":
                request.environ[TAKE_SOCKET] = partial(self._adopt, caller, holder)
            return Response(iter(()), mimetype="text/event-stream")

        return routes

    def close(self) -> None:
        self._closing.set()
        self._sweeper.join()
        with self._lock:
            for stream in list(self._open):
                self._drop(stream)
        self._hang_ups.close()

    def _make_room(self, holder: str, *, seated: bool) -> bool:
        """When all are taken, whoever holds the most gives up their oldest, so hoarding locks nobody out."""
        with self._lock:
            if len(self._open) < MAX_STREAMS:
                return True
            held = Counter(stream.holder for stream in self._open)
            hoarder, most = held.most_common(1)[0]
            if held[holder] == most and not seated:
                return False
            self._drop(next(stream for stream in self._open if stream.holder == hoarder))
            return True

    def _adopt(self, caller: Phone, holder: str, connection: socket.socket, chunked: bool) -> None:
        connection.setblocking(False)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _VANISHED_MS)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 64 * 1024)
        stream = _Stream(connection, caller, holder, chunked)
        with self._lock:
            self._open.append(stream)
            self._hang_ups.register(connection, selectors.EVENT_READ, stream)
            self._update(stream)

    def _publish(self) -> None:
        with self._lock:
            for stream in list(self._open):
                self._update(stream)

    def _sweep(self) -> None:
        next_ping = time.monotonic() + PING_SECONDS
        while not self._closing.wait(_SWEEP_SECONDS):
            if ping := time.monotonic() >= next_ping:
                next_ping = time.monotonic() + PING_SECONDS
            with self._lock:
                for key, _ in self._hang_ups.select(0):
                    self._drop(key.data)
                for stream in list(self._open):
                    if stream.unsent:
                        if self._flush(stream):
                            self._update(stream)
                    elif ping:
                        self._send(stream, _PING)

    def _update(self, stream: _Stream) -> None:
        if not stream.unsent and (present := self._table.scene.encoded(stream.phone)) != stream.shown:
            stream.shown = present
            self._send(stream, b"data: %b\n\n" % present)

    def _send(self, stream: _Stream, event: bytes) -> None:
        stream.unsent = b"%x\r\n%b\r\n" % (len(event), event) if stream.chunked else event
        self._flush(stream)

    def _flush(self, stream: _Stream) -> bool:
        """Whether all was sent."""
        try:
            stream.unsent = stream.unsent[stream.socket.send(stream.unsent) :]
        except BlockingIOError:
            pass
        except OSError:
            self._drop(stream)
        return not stream.unsent

    def _drop(self, stream: _Stream) -> None:
        self._open.remove(stream)
        self._hang_ups.unregister(stream.socket)
        stream.socket.close()
