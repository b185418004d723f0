"""The only wiring: the Table, the web server and the hardware, started and stopped together."""

from concurrent.futures import Future
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from tablebox_device import data_folder, network, service
from tablebox_device.config import Config
from tablebox_device.doctor.health import health_route
from tablebox_device.mock.routes import mock_routes
from tablebox_device.mock.serial import MockPrinter
from tablebox_device.paperwork import Paperwork
from tablebox_device.serial.pad import Pad
from tablebox_device.serial.printer import Printer
from tablebox_game.table import Table
from tablebox_game.table.views import BoxView
from tablebox_web.app import create_app
from tablebox_web.server import Server
from tablebox_web.streams import Streams

if TYPE_CHECKING:
    from tablebox_device.box import Box
    from tablebox_device.mock.hardware import MockHardware

_HARDWARE_SECONDS = 60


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
        self._config = config
        self._box: Future[Box] = Future()
        self._mock_hardware: Future[MockHardware] = Future()
        wanted_port = next(p for p in (port, config.web.port, 8080 if mock else 80) if p is not None)
        with ExitStack() as parts:
            # The port first: if it is taken, no data folder has been made.
            server = parts.enter_context(closing(Server(self.host, wanted_port)))
            self.port = server.port
            record = parts.enter_context(data_folder.claim(data))
            self.table = parts.enter_context(closing(Table(data, seed=seed, bot_seconds=bot_seconds)))
            as_stored = self.table.scene.box
            streams = parts.enter_context(closing(Streams(self.table)))
            self._open_serial_ports(parts, mock=mock)
            routes = [streams.routes(), health_route(self._health, self._printer, self._pad, mock)]
            if mock:
                routes.append(mock_routes(config, self.box, self.mock_hardware, self.mock_printer))
            server.serve(create_app(self.table, network.site(config, self.host, self.port), *routes))
            try:
                record(data_folder.Listening(self.host, self.port))
                self._start_box(parts, as_stored, mock=mock)
            finally:
                self._box.cancel()  # if it never started, nothing goes on waiting for it
                parts.callback(server.close)  # again, so that requests stop before what they use does
            self._parts = parts.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._parts.close()

    def box(self) -> "Box":
        return self._box.result(_HARDWARE_SECONDS)

    def mock_hardware(self) -> "MockHardware":
        return self._mock_hardware.result(_HARDWARE_SECONDS)

    def _health(self) -> dict[str, Any]:
        return self.box().ask(self.box().health)

    def _open_serial_ports(self, parts: ExitStack, *, mock: bool) -> None:
        """A configured port is used even in mock mode, so that a printer or pad can be tried on a desk."""
        settings, pad = self._config.printer, self._config.pad
        self.mock_printer = parts.enter_context(MockPrinter()) if mock and not settings.port else None
        if self.mock_printer:
            settings = replace(settings, port=self.mock_printer.port)
        self._printer = self._pad = None
        if settings.port:
            self._printer = parts.enter_context(Printer(settings, paced=not self.mock_printer))
        if pad.port:
            self._pad = parts.enter_context(Pad(pad, lambda button, down: self.box().edge(button, down)))

    def _start_box(self, parts: ExitStack, as_stored: BoxView, *, mock: bool) -> None:
        # gpiozero, luma and Pillow are the slowest part of starting, so phones are served while they load.
        from tablebox_device.box import Box
        from tablebox_device.displays import connect_i2c
        from tablebox_device.pins import header_pins
        from tablebox_device.screens.desk import Desk

        desk = Desk(self.table, self._config, as_stored, partial(network.page_url, self.host, self.port))
        desk.paperwork = Paperwork(self._printer, self.table) if self._printer else None
        desk.power_off = service.power_off if service.can_power_off() else None
        if mock:
            from tablebox_device.mock.hardware import MockHardware

            fakes = MockHardware(self._config)
            box = Box(desk, fakes.factory, fakes.i2c.connect)
            self._mock_hardware.set_result(fakes)
        else:
            box = Box(desk, parts.enter_context(closing(header_pins())), connect_i2c)
        parts.callback(box.close)
        if self._pad:
            box.on_light = self._pad.light
        box.start()
        self._box.set_result(box)
