"""For a child process that is to die partway through opening a save."""

import os
import signal
import sqlite3
from itertools import count

from tablebox_game.storage.database import FILE_NAME, Database


def open_until(folder, statements):
    """Dies as SQLite begins that many statements."""
    begun, connect = count(1), sqlite3.connect

    def traced(*given, **named):
        connection = connect(*given, **named)
        connection.set_trace_callback(
            lambda _: next(begun) == statements and os.kill(os.getpid(), signal.SIGKILL)
        )
        return connection

    sqlite3.connect = traced
    Database(folder / FILE_NAME, "live").close()
