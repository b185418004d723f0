"""The pictures of a table between games: how to join, who is here, and the medals."""

from tablebox_device.config import Wifi
from tablebox_device.screens.context import ScreenContext
from tablebox_device.screens.pictures import Code, Page, Picture, Row
from tablebox_device.system import network

_MOBILE_DATA = "No page? Turn off mobile data and VPN."


def page_code(context: ScreenContext) -> Code:
    address = context.address()
    host, colon, port = address.removeprefix("http://").rstrip("/").rpartition(":")
    lines = ("or open", host, colon + port) if port.isdigit() and host else ("or open", host + colon + port)
    return Code("2. SCAN" if context.config.wifi.ssid else "SCAN ME", address, lines, _MOBILE_DATA)


def wifi_code(wifi: Wifi) -> Code:
    lines = (wifi.ssid, "Password:", wifi.password) if wifi.password else (wifi.ssid, "No password")
    return Code("1. WI-FI", network.wifi_code(wifi), lines, "No internet? Choose to stay on it.")


def joining(context: ScreenContext) -> tuple[Picture, Picture]:
    """The two pictures that get a phone to the page."""
    if context.config.wifi.ssid:
        return wifi_code(context.config.wifi), page_code(context)
    return page_code(context), Page(
        "TO JOIN", ("Be on the same Wi-Fi as the box. Scan, and type a name.", _MOBILE_DATA)
    )


def crew(context: ScreenContext) -> Page:
    seats = context.view.table.seats
    if not seats:
        advice = _MOBILE_DATA if context.config.wifi.ssid else "No phones? The buttons can play both games."
        return Page("TABLEBOX", (advice,), "Welcome aboard")
    newest = max(seats, key=lambda seat: int(seat.id[1:]))
    others = ", ".join(seat.name for seat in seats if seat is not newest)
    return Page(f"{len(seats)} ABOARD", (others,), f"Hello, {newest.name}")


def standings(context: ScreenContext) -> Page:
    rows = tuple(Row(standing.name, str(standing.medals)) for standing in context.view.table.standings)
    return Page("SPACE MEDALS", rows or ("None has been won yet.",))
