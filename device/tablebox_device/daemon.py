"""The only wiring: the Table, the web server and the hardware, started and stopped together."""

from contextlib import ExitStack, closing
from pathlib import Path
from typing import Self

from tablebox_device import data_folder, network
from tablebox_device.config import Config
from tablebox_game.table import Table
from tablebox_web.app import create_app
from tablebox_web.server import Server
from tablebox_web.streams import Streams


class Daemon:
    """Running once made. Whoever made it calls `table.tick` several times a second."""

    def __init__(
        self,
        data: Path,
        config: Config,
        *,
        mock: bool,
        host: str | None = None,
        port: int | None = None,
        seed: int | None = None,
        bot_seconds: float = 1.5,
    ) -> None:
        self.host = host or config.web.host
        wanted_port = next(p for p in (port, config.web.port, 8080 if mock else 80) if p is not None)
        with ExitStack() as parts:
            # The port first: if it is taken, no data folder has been made.
            server = parts.enter_context(closing(Server(self.host, wanted_port)))
            self.port = server.port
            record = parts.enter_context(data_folder.claim(data))
            self.table = parts.enter_context(closing(Table(data, seed=seed, bot_seconds=bot_seconds)))
            streams = parts.enter_context(closing(Streams(self.table)))
            site = network.site(config, self.host, self.port)
            server.serve(create_app(self.table, site, streams.routes()))
            parts.callback(server.close)  # again, so that requests stop before what they use does
            record(data_folder.Listening(self.host, self.port))
            self._parts = parts.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._parts.close()
