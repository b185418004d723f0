"""HTTP as bytes on a socket, for what no client library would send."""

import socket
from contextlib import suppress

VIEW = b"GET /api/view HTTP/1.1\r\nHost: localhost\r\n\r\n"
EVENTS = b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n"
JOIN = b"POST /api/join HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"


def status(connection):
    return int(connection.recv(12, socket.MSG_WAITALL)[9:])


def rest(connection):
    """All that comes until the box closes it."""
    received = b""
    with suppress(ConnectionResetError):
        while more := connection.recv(65536):
            received += more
    return received


def is_closed(connection):
    try:
        rest(connection)
    except TimeoutError:
        return False
    return True
