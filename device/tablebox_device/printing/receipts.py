"""What the printer prints: the join ticket, a game's result, and a secret slip."""

import textwrap
from collections.abc import Iterable, Iterator

from tablebox_device.config import Wifi
from tablebox_device.drivers.escpos import BOLD, START, TALL, Paper, Piece, line, picture, printable
from tablebox_device.system.network import wifi_code
from tablebox_game.texts import tr, tr_as

_SECRET_LETTERS = 704  # room on every slip: 22 lines of 32
# Translators: at most 18 characters; on the line along which a slip is folded
_FOLD = tr_as("slip", "fold")
# Translators: at most 24 characters; the last line of a slip that has no room for the whole secret
_MORE = tr_as("slip", "More: look on the box.")
_FOLD_GAP = [line()] * 6
_TEAR_OFF = [line()] * 4


def join_ticket(columns: int, url: str, ssid: str = "", password: str = "") -> Paper:
    pieces = [START, *_heading(tr("Join the table"), columns), line()]
    if ssid:
        pieces += _text([tr("First join the Wi-Fi")], columns, BOLD)
        pieces += _code(wifi_code(Wifi(ssid=ssid, password=password)))
        pieces += _text(
            [
                tr("Network: {name}", name=ssid),
                tr("Password: {password}", password=password) if password else tr("No password"),
            ],
            columns,
        )
        pieces.append(line())
    pieces += _text([tr("Then open the page") if ssid else tr("Open the page")], columns, BOLD)
    pieces += _code(url)
    pieces += _text(
        [
            url,
            "",
            tr("If your phone warns of no internet, stay connected."),
            tr('On Android, tap that notice, tick "Don\'t ask again" and choose Yes, or it will not rejoin.'),
            tr("No page? Switch off mobile data and VPN."),
        ],
        columns,
    )
    return (*pieces, *_TEAR_OFF)


def result(columns: int, title: str, lines: Iterable[str]) -> Paper:
    return (START, *_heading(title, columns), line(), *_text(lines, columns), *_TEAR_OFF)


def fits_a_slip(columns: int, title: str, lines: Iterable[str]) -> bool:
    return len(_wrapped([title.upper(), *lines], columns)) <= _SECRET_LETTERS // columns


def slip(columns: int, name: str, title: str, lines: Iterable[str]) -> Paper:
    """One seat's secret. Whatever it says, the slip has the same lines, bytes and printing time."""
    rows = _wrapped([title.upper(), *lines], columns)
    room = _SECRET_LETTERS // columns
    if len(rows) > room:
        rows[room - 1 :] = [_MORE]
    rows += [""] * (room - len(rows))
    return (
        START,
        *_heading(name, columns),
        *_text([tr("Yours alone. Cover it as it comes out, and fold it at the line.")], columns),
        *_FOLD_GAP,
        line(f" {_FOLD} ".center(columns, "-")),
        # A blank line is fed faster and sounds different, so every line is inked to its end.
        *(line(f"{row} ".lstrip().ljust(columns, "~")[:columns]) for row in rows),
        *_TEAR_OFF,
    )


def paper_name(seat: str | None, name: str) -> str:
    """The name as it can be printed, with the seat's number if that loses anything."""
    shown = printable(name)
    if shown == name or seat is None:
        return shown
    number = seat.removeprefix("s")
    return str(
        tr("{name} (seat {number})", name=shown, number=number)
        if shown.strip("? ")
        else tr("Seat {number}", number=number)
    )


def _wrapped(texts: Iterable[str], columns: int) -> list[str]:
    return [row for text in texts for row in textwrap.wrap(printable(text), columns) or [""]]


def _text(texts: Iterable[str], columns: int, style: int = 0) -> list[Piece]:
    return [line(row, style) for row in _wrapped(texts, columns)]


def _heading(text: str, columns: int) -> list[Piece]:
    return [line(row, BOLD | TALL, centred=True) for row in _wrapped([text], columns)]


def _code(payload: str) -> Iterator[Piece]:
    import segno

    yield line()
    yield from picture(segno.make_qr(payload).matrix)
    yield line()
