"""Draws wiring.svg and pins.md from a box's settings: python hardware/wiring.py FOLDER [CONFIG]"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gpiozero.pins.mock import MockFactory

from tablebox_device.config import Config, load_config
from tablebox_game.errors import Refusal

POWER_BUTTON = 17  # the kernel's: the installer names it in config.txt
FIRST_CHANNEL_BUS = 30  # and this

RED, BLUE, GOLD, GREEN, PURPLE = "#c62828", "#1565c0", "#a86f00", "#2e7d32", "#7b1fa2"
BLACK, GREY = "#212121", "#757575"
MIDDLE, TOP, PITCH = 640, 120, 34
I2C_WIRES = ((1, "VCC", RED), (3, "SDA", BLUE), (5, "SCL", GOLD), (9, "GND", BLACK))

HEADER = {number: pin.name for number, pin in MockFactory("c03114").board_info.headers["J8"].pins.items()}
NUMBERS = {name: number for number, name in HEADER.items()}


class Wire(NamedTuple):
    pin: int  # on the header
    part: str
    how: str
    colour: str
    symbol: str = ""


def wires(config: Config) -> list[Wire]:
    def to_ground(gpio: int, part: str, how: str, colour: str, symbol: str) -> Wire:
        return Wire(NUMBERS[f"GPIO{gpio}"], part, how, colour, symbol)

    bus = "Multiplexer" if has_multiplexer(config) else "Display"
    found = [
        Wire(pin, f"{bus} {name}", "Every display shares it" if name in ("VCC", "GND") else "", colour)
        for pin, name, colour in I2C_WIRES
    ]
    found += [
        to_ground(pin, f"Button {name}", "Other side to ground", GREEN, "switch")
        for name, pin in config.buttons.pins.items()
    ]
    if config.buzzer.fitted:
        found.append(to_ground(config.buzzer.pin, "Piezo", "Through 220 Ω, then to ground", PURPLE, "piezo"))
    if config.led.fitted:
        found.append(to_ground(config.led.pin, "LED", "Through 330 Ω; short leg to ground", PURPLE, "led"))
    optional = [
        to_ground(POWER_BUTTON, "Power-off button", "Optional; other side to ground", GREEN, "switch"),
        Wire(6, "Printer GND", "Optional; the printer has its own supply", BLACK, "plug"),
        Wire(8, "Printer RX", "Optional", BLUE, "plug"),
        Wire(10, "Printer TX", "Optional; only at 3.3 V or through a level shifter", GOLD, "plug"),
    ]
    taken = {wire.pin for wire in found}
    return sorted(found + [wire for wire in optional if wire.pin not in taken])


def has_multiplexer(config: Config) -> bool:
    return any(display.bus >= FIRST_CHANNEL_BUS for display in config.displays)


def place(bus: int) -> str:
    return f"channel {bus - FIRST_CHANNEL_BUS}" if bus >= FIRST_CHANNEL_BUS else f"bus {bus}"


def table(config: Config) -> str:
    grounds = ", ".join(str(number) for number, name in HEADER.items() if name == "GND")
    lines = [
        "# Pins\n\n<!-- Made by `make wiring`. -->\n\n![The wiring](wiring.svg)\n",
        "| Header pin | Signal | Goes to | Notes |\n|---|---|---|---|",
        *(f"| {wire.pin} | {HEADER[wire.pin]} | {wire.part} | {wire.how} |" for wire in wires(config)),
        f"\nAny ground pin serves: {grounds}. The settings use GPIO numbers, not header pins.\n",
        "| Display | Connects to | Bus | Address |\n|---|---|---|---|",
        *(
            f"| {number} | {place(display.bus)} | /dev/i2c-{display.bus} | {display.address:#04x} |"
            for number, display in enumerate(config.displays, 1)
        ),
    ]
    return "\n".join(lines) + "\n"


def text(x: float, y: float, words: object, anchor: str = "middle", size: int = 14, fill: str = BLACK) -> str:
    return f'<text x="{x}" y="{y + 5}" text-anchor="{anchor}" font-size="{size}" fill="{fill}">{words}</text>'


def path(steps: str, colour: str) -> str:
    return f'<path d="{steps}" stroke="{colour}" stroke-width="2.5" fill="none"/>'


def board(x: int, y: int, width: int, height: int, fill: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="6" fill="{fill}" stroke="{BLACK}"/>'


def spot(pin: int) -> tuple[int, int, int]:
    """A header pin's x and y, and which way its wire leaves."""
    side = -1 if pin % 2 else 1
    return MIDDLE + side * 18, TOP + (pin - 1) // 2 * PITCH, side


GROUND = "h14 m0 -10 v20 m5 -16 v12 m5 -8 v4"
RESISTOR = "v-5 h24 v10 h-24 v-5 m24 0 h10"
SYMBOLS = {
    "switch": f"h34 l22 -11 m2 11 {GROUND}",
    "led": f"{RESISTOR} v-8 l16 8 l-16 8 v-8 m16 -8 v16 m0 -8 h8 {GROUND}",
    "piezo": f"{RESISTOR} m0 -8 v16 m4 -19 h8 v22 h-8 z m12 3 v16 m0 -8 h8 {GROUND}",
    "plug": "h70 l-10 -6 m10 6 l-10 6",
}


def draw_wire(wire: Wire) -> Iterator[str]:
    x, y, side = spot(wire.pin)
    anchor = "end" if side < 0 else "start"
    steps = f"M0 0 h130 {SYMBOLS[wire.symbol]}" if wire.symbol else "M0 0 h170"
    yield f'<g transform="translate({x} {y}) scale({side} 1)">{path(steps, wire.colour)}</g>'
    if wire.symbol:
        yield text(x + side * 225, y - 7, wire.part, anchor)
        yield text(x + side * 225, y + 7, wire.how, anchor, 11, GREY)


def draw_displays(config: Config) -> Iterator[str]:
    right = MIDDLE - 188
    yield board(right - 170, TOP - 22, 170, 4 * PITCH + 38, "#ede7f6")
    for pin, name, colour in I2C_WIRES:
        yield text(right - 8, spot(pin)[1], name, "end", 12, colour)
    if not has_multiplexer(config):
        yield text(right - 100, TOP + 2 * PITCH, "Display")
        return
    yield text(right - 85, TOP - 38, "TCA9548A multiplexer")
    for index, display in enumerate(config.displays):
        y, channel = TOP + 6 + index * 60, display.bus - FIRST_CHANNEL_BUS
        yield board(30, y - 26, 170, 52, "#102027")
        yield text(92, y - 9, f"Display {index + 1}", fill="white")
        yield text(92, y + 10, f"{place(display.bus)}, {display.address:#04x}", size=11, fill="#b0bec5")
        for offset, name, colour in ((-10, "SDA", BLUE), (10, "SCL", GOLD)):
            yield path(f"M200 {y + offset} H{right - 170}", colour)
            yield text(194, y + offset - 1, name, "end", 11, "white")
            yield text(right - 164, y + offset - 1, f"S{name[1]}{channel}", "start", 11, colour)
    yield text(30, TOP + 168, "Each display also takes", "start", 12, GREY)
    yield text(30, TOP + 184, "VCC (3.3 V) and GND.", "start", 12, GREY)


def picture(config: Config) -> str:
    used = {wire.pin: wire for wire in wires(config)}
    shapes = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1180 850" font-family="sans-serif" role="img">',
        "<title>Tablebox wiring. pins.md lists the same connections.</title>",
        '<rect width="1180" height="850" fill="white"/>',
        text(30, 34, "Tablebox wiring", "start", 24),
        text(MIDDLE, TOP - 42, "The Pi's header from above, SD card end at the top"),
        board(MIDDLE - 36, TOP - 20, 72, 20 * PITCH + 6, "#eceff1"),
        *draw_displays(config),
        *(shape for wire in used.values() for shape in draw_wire(wire)),
    ]
    for pin, name in HEADER.items():
        x, y, side = spot(pin)
        fill = used[pin].colour if pin in used else BLACK if name == "GND" else "white"
        shapes += [
            f'<circle cx="{x}" cy="{y}" r="13" fill="{fill}" stroke="{GREY}"/>',
            text(x, y - 1, pin, size=12, fill=GREY if fill == "white" else "white"),
            text(x + side * 26, y - 11, name, "end" if side < 0 else "start", 11, GREY),
        ]
    shapes += [
        path(f"M30 818 {GROUND}", BLACK),
        text(66, 818, "goes to any black GND pin", "start"),
        "</svg>",
    ]
    return "\n".join(shapes) + "\n"


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        settings = load_config(Path(sys.argv[2]) if sys.argv[2:] else None)
    except Refusal as refusal:
        sys.exit(refusal.message)
    Path(sys.argv[1], "wiring.svg").write_text(picture(settings), encoding="utf-8")
    Path(sys.argv[1], "pins.md").write_text(table(settings), encoding="utf-8")
