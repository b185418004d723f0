"""What the box asks of the printer. A paper that fails becomes a trouble that the whole table is shown."""

from collections.abc import Callable, Mapping

from tablebox_device.config import Wifi
from tablebox_device.drivers.printer import Printer, PrinterReport
from tablebox_device.printing import receipts
from tablebox_game.shown import Secret
from tablebox_game.table import Table
from tablebox_game.table.views import TableView


class PrintJobs:
    """Reached by screens as `ScreenContext.print_jobs`, if the box has a printer. No method waits for it."""

    def __init__(self, printer: Printer, table: Table) -> None:
        self._printer = printer
        self._table = table
        self._printing_result = False

    def join_ticket(self, address: str, wifi: Wifi) -> None:
        ticket = receipts.join_ticket(self._printer.columns, address, wifi.ssid, wifi.password)
        self._printer.queue(ticket, self._report)

    def result(self, view: TableView) -> None:
        """Results do not queue up behind one another: the menu can print the latest again."""
        if self._printing_result or not (view.match and view.match.ending):
            return
        self._printing_result = True
        medals = [f"{standing.name}: {standing.medals}" for standing in view.standings if standing.medals]
        lines = [view.match.ending.verdict, *(["", "Space Medals", *medals] if medals else [])]
        paper = receipts.result(self._printer.columns, view.match.title, lines, view.match.names)
        self._printer.queue(paper, self._result_is_out)

    def slip(self, seat: str, secret: Secret, names: Mapping[str, str], done: Callable[[bool], None]) -> None:
        def is_out(report: PrinterReport) -> None:
            done(report.printed)
            self._report(report)

        slip = receipts.slip(self._printer.columns, seat, secret.title, secret.lines, names)
        self._printer.queue(slip, is_out)

    def _result_is_out(self, report: PrinterReport) -> None:
        self._printing_result = False
        self._report(report)

    def _report(self, report: PrinterReport) -> None:
        self._table.report("printer", "" if report.printed else report.message)
