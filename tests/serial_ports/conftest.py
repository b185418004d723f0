import queue

import pytest

from tablebox_device import config
from tablebox_device.drivers.printer import Printer
from tablebox_device.mock.serial import MockPrinter
from tablebox_device.printing.receipts import PaperFormat


@pytest.fixture
def far_end():
    with MockPrinter() as mock:
        yield mock


@pytest.fixture
def printer(far_end):
    settings = config.PrinterSettings(port=far_end.port, baud=19200, columns=32)
    with Printer(settings, paced=False, answer_seconds=30) as printer:
        yield printer


@pytest.fixture
def finish():
    """Prints one of the receipts, and returns the printer's report."""

    def finish(printer, receipt, *arguments):
        reports = queue.SimpleQueue()
        printer.queue(receipt(PaperFormat(printer.columns), *arguments), reports.put)
        return reports.get(timeout=60)

    return finish
