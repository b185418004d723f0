import queue

import pytest

from tablebox_device import config
from tablebox_device.mock.serial import MockPrinter
from tablebox_device.serial.printer import Printer


@pytest.fixture
def far_end():
    with MockPrinter() as mock:
        yield mock


@pytest.fixture
def printer(far_end):
    settings = config.Printer(port=far_end.port, baud=19200, columns=32)
    with Printer(settings, paced=False, answer_seconds=30) as printer:
        yield printer


@pytest.fixture
def finish():
    """Runs one of a printer's jobs and returns its report."""

    def finish(job, *arguments):
        reports = queue.SimpleQueue()
        job(*arguments, done=reports.put)
        return reports.get(timeout=60)

    return finish
