"""Uvicorn, on a thread and an event loop of its own."""

import asyncio
import errno
import logging
import socket
import threading
from collections.abc import Callable
from functools import partial
from typing import cast
from wsgiref.types import WSGIApplication

import uvicorn
import uvloop

from tablebox_game.errors import Clash
from tablebox_web import connections
from tablebox_web.connections import Connection, Connections
from tablebox_web.gateway import Gateway

_BACKLOG = 512
_LAST_REQUESTS_SECONDS = 2


class Server:
    """Binds at once, so that a port in use is reported before anything else starts.

    `serve` begins to answer and `stop` ends that. `call_soon` may be used until `close`.
    """

    def __init__(self, host: str, port: int) -> None:
        try:
            self._listener = _listen(host, port)
        except (OSError, UnicodeError) as error:
            raise Clash("cannot_listen", _why_not(host, port, getattr(error, "errno", None))) from None
        self.port: int = self._listener.getsockname()[1]
        self._loop = uvloop.new_event_loop()
        self._connections = Connections()
        self._serving: tuple[uvicorn.Server, Gateway, threading.Thread] | None = None

    def call_soon(self, callback: Callable[[], object]) -> None:
        """From any thread, has `callback` run on the event loop."""
        self._loop.call_soon_threadsafe(callback)

    def serve(self, app: WSGIApplication) -> None:
        gateway = Gateway(app)
        config = uvicorn.Config(
            gateway,
            interface="asgi3",
            http=cast(type[asyncio.Protocol], partial(Connection, self._connections)),
            h11_max_incomplete_event_size=2 * connections.MAX_HEAD,  # so that `Connection` refuses first
            ws="none",
            lifespan="off",
            backlog=_BACKLOG,
            timeout_keep_alive=connections.IDLE_SECONDS,
            timeout_graceful_shutdown=_LAST_REQUESTS_SECONDS,
            proxy_headers=False,  # or a client could name its own address
            server_header=False,
            date_header=False,  # a Pi with no internet does not know it
            access_log=False,
            # It would log a line for each garbled request. The gateway logs the box's own faults.
            log_config=None,
            log_level=logging.CRITICAL,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=self._run, args=(server,), name="web", daemon=True)
        self._serving = server, gateway, thread
        thread.start()

    def stop(self) -> None:
        """Returns once no route is running."""
        if self._serving:
            (server, gateway, thread), self._serving = self._serving, None
            server.should_exit = True
            self.call_soon(self._connections.drop_all_but_working)
            thread.join()
            gateway.close()

    def close(self) -> None:
        self.stop()
        self._listener.close()
        self._loop.close()

    def _run(self, server: uvicorn.Server) -> None:
        self._loop.call_soon(self._connections.sweep)
        self._loop.run_until_complete(server.serve([self._listener]))


def _listen(host: str, port: int) -> socket.socket:
    family, *_, address = socket.getaddrinfo(
        host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
    )[0]
    listener = socket.create_server(address, family=family, backlog=_BACKLOG, dualstack_ipv6=host == "::")
    connections.limit_sockets(listener)
    return listener


def _why_not(host: str, port: int, cause: int | None) -> str:
    if cause == errno.EADDRINUSE:
        return f"Port {port} is already in use. Stop the program that has it, or choose another with --port."
    if cause == errno.EACCES:
        return f"This user may not open port {port}. Choose one above 1023 with --port."
    return f'Nothing can listen at "{host}", port {port}. Give --host one of this machine\'s addresses.'
