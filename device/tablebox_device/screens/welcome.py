"""The pictures of a table between games: how to join, who is here, and the medals."""

from tablebox_device.config import Wifi
from tablebox_device.screens.context import ScreenContext
from tablebox_device.screens.pictures import Code, Page, Picture, Row
from tablebox_device.system import network

_MOBILE_DATA = "No page? Turn off mobile data and VPN."
# Or Android leaves the network, and does not join it again.
_STAY = "Android? Tap its No internet notice, tick Don't ask again, and choose Yes."
_NO_PHONES = "No phones? The buttons can play both games."
_NO_NETWORK = {
    "starting": Page("WI-FI", ("The code to scan will be here in a moment.",), "Wi-Fi is starting"),
    "failed": Page(
        "WI-FI", ("Switch off and on. If it fails again, read the report on the card.",), "Wi-Fi failed"
    ),
}


def no_network(context: ScreenContext) -> Page | None:
    """What stands in for the codes while no phone could use them."""
    return _NO_NETWORK.get(context.network().state)


def page_code(context: ScreenContext) -> Picture:
    if waiting := no_network(context):
        return waiting
    address = context.address()
    host, colon, port = address.removeprefix("http://").rstrip("/").rpartition(":")
    lines = ("or open", host, colon + port) if port.isdigit() and host else ("or open", host + colon + port)
    return Code("2. SCAN" if context.network().wifi.ssid else "SCAN ME", address, lines, _MOBILE_DATA)


def wifi_code(wifi: Wifi) -> Code:
    lines = (wifi.ssid, "Password:", wifi.password) if wifi.password else (wifi.ssid, "No password")
    return Code("1. WI-FI", network.wifi_code(wifi), lines, _STAY)


def joining(context: ScreenContext) -> tuple[Picture, Picture]:
    """The two pictures that get a phone to the page."""
    if waiting := no_network(context):
        return waiting, Page("MEANWHILE", ("The buttons can play both games.",))
    if (wifi := context.network().wifi).ssid:
        return wifi_code(wifi), page_code(context)
    return page_code(context), Page(
        "TO JOIN", ("Be on the same Wi-Fi as the box. Scan, and type a name.", _MOBILE_DATA)
    )


def crew(context: ScreenContext) -> Page:
    seats = context.view.table.seats
    if not seats:
        advice = (_STAY if context.network().wifi.ssid else _NO_PHONES,)
        return Page("TABLEBOX", () if no_network(context) else advice, "Welcome aboard")
    newest = max(seats, key=lambda seat: int(seat.id[1:]))
    others = ", ".join(seat.name for seat in seats if seat is not newest)
    return Page(f"{len(seats)} ABOARD", (others,), f"Hello, {newest.name}")


def standings(context: ScreenContext) -> Page:
    """People, and then bots."""
    ranked = sorted(context.view.table.standings, key=lambda one: bool(one.bot))
    rows = tuple(Row(one.name, f"bot {one.medals}" if one.bot else str(one.medals)) for one in ranked)
    return Page("SPACE MEDALS", rows or ("None has been won yet.",))
