"""Cheroot, set up so that no client can hold a worker thread by being slow."""

import errno
import logging
import re
import socket
import threading
import time
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary
from wsgiref.types import WSGIApplication

from cheroot import server, wsgi

from tablebox_game.errors import Clash

# A route sets this in its environ to a function, which gets the socket once the headers are out.
TAKE_SOCKET = "tablebox.take_socket"

WORKERS = 8
IDLE_SECONDS = 15
MAX_HEAD = 16 * 1024
_MAX_AWAITED = 3 * 512 * 1024  # more than any route accepts, so a longer request can be refused unread
_DRAIN_SECONDS = 0.5

_log = logging.getLogger(__name__)


class Server:
    """Binds at once, so that a port in use is reported before anything else starts."""

    def __init__(self, host: str, port: int) -> None:
        self._server = _PatientServer(
            (host, port), _not_ready, WORKERS, "Tablebox", request_queue_size=512, timeout=IDLE_SECONDS
        )
        self._server.gateway = _Gateway
        self._server.max_request_header_size = MAX_HEAD
        self._server.keep_alive_conn_limit = 1000
        self._server.expiration_interval = 0.25  # also how long stopping takes
        self._thread = threading.Thread(target=self._server.serve, name="web", daemon=True)
        try:
            self._server.prepare()
        except OSError as error:
            raise Clash("cannot_listen", _why_not(host, port, str(error))) from None

    @property
    def port(self) -> int:
        return int(self._server.bind_addr[1])

    def serve(self, app: WSGIApplication) -> None:
        self._server.wsgi_app = app
        self._thread.start()

    def close(self) -> None:
        self._server.stop()


def _not_ready(environ: Any, start_response: Any) -> list[bytes]:
    raise RuntimeError("No request is accepted before serve")


def _why_not(host: str, port: int, cause: str) -> str:
    if f"Errno {errno.EADDRINUSE}]" in cause:
        return f"Port {port} is already in use. Stop the program that has it, or choose another with --port."
    if f"Errno {errno.EACCES}]" in cause:
        return f"This user may not open port {port}. Choose one above 1023 with --port."
    return f'Nothing can listen at "{host}", port {port}. Give --host one of this machine\'s addresses.'


class _HeaderReader(server.HeaderReader):
    """Makes a 400, as any ValueError here does, of the heads on which cheroot would give a 500."""

    def __call__(self, rfile: Any, hdict: Any = None) -> Any:
        try:
            headers = super().__call__(rfile, hdict)
        except UnboundLocalError:
            raise ValueError("The first header is indented.") from None
        if not headers.get(b"Content-Length", b"0").isdigit():
            raise ValueError("Content-Length is not a number.")
        return headers


class _Request(server.HTTPRequest):
    header_reader = _HeaderReader()


class _Connection(server.HTTPConnection):
    RequestHandlerClass = _Request

    def close(self) -> None:
        super().close()
        # Left open, it would try again to send to a client that has hung up, when it is collected.
        with suppress(OSError):
            self.wfile.close()


class _PatientServer(wsgi.Server):
    """Leaves a connection with cheroot's selector until its whole request has arrived."""

    ConnectionClass = _Connection

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._awaited: WeakKeyDictionary[Any, tuple[int, float]] = WeakKeyDictionary()

    def process_conn(self, conn: Any) -> None:
        try:
            whole = self._is_whole(conn)
        except OSError:
            conn.close()
            return
        if whole:
            super().process_conn(conn)
        else:
            self.put_conn(conn)

    def _is_whole(self, conn: Any) -> bool:
        """If not, the socket is set to stay quiet until the rest has come."""
        if conn.rfile.has_data():  # pipelined, and out of the selector's sight
            early = conn.rfile.peek()
            if _length(early) > len(early):
                raise ConnectionAbortedError
            return True
        awaited, since = self._awaited.pop(conn, (0, time.monotonic()))
        arrived = _peek(conn.socket, awaited + MAX_HEAD)
        needed = _length(arrived)
        # Woken with less than was awaited means that the client has hung up: a worker sees that at once.
        whole = needed <= len(arrived) or len(arrived) < awaited
        if not whole:
            if time.monotonic() - since > IDLE_SECONDS:
                raise TimeoutError
            self._awaited[conn] = needed, since
        if awaited or not whole:
            conn.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVLOWAT, 1 if whole else needed)
        return whole

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        # Its messages can quote a request, and so a cookie.
        _log.log(level, "A connection failed: %s", re.split("[(:]", msg)[0])


def _peek(connection: socket.socket, most: int) -> bytes:
    connection.setblocking(False)
    try:
        return connection.recv(most, socket.MSG_PEEK)
    except BlockingIOError:
        return b""
    finally:
        connection.settimeout(IDLE_SECONDS)


def _length(arrived: bytes) -> int:
    """How many bytes must have arrived for a worker to answer without waiting."""
    end = re.search(rb"\n\r?\n", arrived[: MAX_HEAD + 1])
    if not end:
        return len(arrived) + (len(arrived) <= MAX_HEAD)
    head = arrived[: end.end()].lower()
    if b"\ntransfer-encoding:" in head:
        return len(arrived) + (len(arrived) < _MAX_AWAITED and b"\r\n0\r\n\r\n" not in arrived)
    declared = re.search(rb"\ncontent-length:\s*(\d{1,9})\s", head)
    whole = len(head) + (int(declared[1]) if declared else 0)
    return whole if whole <= _MAX_AWAITED else len(head)


class _Gateway(wsgi.Gateway_10):
    def respond(self) -> None:
        request, connection = self.req, self.req.conn
        self.env["SERVER_ADDR"] = connection.socket.getsockname()[0]
        super().respond()
        if take := self.env.get(TAKE_SOCKET):
            chunked, request.chunked_write = request.chunked_write, False
            request.close_connection = connection.linger = True
            take(socket.socket(fileno=connection.socket.detach()), chunked)
        elif request.status.startswith(b"413"):
            _drain(connection.socket)


def _drain(connection: socket.socket) -> None:
    """Closing on unread bytes resets the connection, and the client would never read its refusal."""
    until = time.monotonic() + _DRAIN_SECONDS
    connection.settimeout(_DRAIN_SECONDS / 5)
    with suppress(OSError):
        while time.monotonic() < until and connection.recv(256 * 1024):
            pass
