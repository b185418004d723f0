import socket
from contextlib import ExitStack

import pytest

from support.daemon import running


@pytest.fixture
def daemon(tmp_path):
    with running(tmp_path) as daemon:
        yield daemon


@pytest.fixture
def port(daemon):
    return daemon.port


@pytest.fixture
def connect(port):
    """Opens a socket to the daemon, from `source`, and sends some bytes. `window` is its receive buffer."""
    with ExitStack() as stack:

        def opened(sent=b"", source="127.0.0.1", window=None):
            connection = stack.enter_context(socket.socket())
            connection.settimeout(60)
            if window:
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, window)
            connection.bind((source, 0))
            connection.connect(("127.0.0.1", port))
            connection.sendall(sent)
            return connection

        yield opened
