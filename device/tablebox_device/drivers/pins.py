"""Everything on the Pi's header pins: buttons, buzzer and LED."""

import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Literal

import gpiozero

from tablebox_device.config import Button, Config
from tablebox_game.errors import Refusal

Light = Literal["off", "on", "blink"]
Notes = Sequence[tuple[int, float]]  # hertz (0 is a rest) and seconds


def header_pins(devices: Path = Path("/dev")) -> Any:
    """gpiozero's lgpio factory. The header's chip number varies with the kernel; its label does not."""
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    except ImportError:
        raise Refusal(
            "no_pins", "lgpio is not installed. On a Pi, run the installer; elsewhere, add --mock."
        ) from None
    except OSError as error:  # importing it makes a pipe in the working folder
        cure = "Run Tablebox from a folder that you can write to."
        raise Refusal("no_pins", f"lgpio could not start ({error}). {cure}") from None
    for device in sorted(devices.glob("gpiochip*")):
        number = int(device.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        label = lgpio.gpio_get_chip_info(handle)[3]
        lgpio.gpiochip_close(handle)
        if label.startswith("pinctrl-"):
            return LGPIOFactory(chip=number)
    raise Refusal(
        "no_pins", "No Raspberry Pi pins can be opened. On a Pi, join the gpio group; elsewhere, add --mock."
    )


class Pins:
    """Claims the configured pins. `on_edge` is called on the pin library's one thread, and must not block."""

    def __init__(self, config: Config, factory: Any, on_edge: Callable[[Button, bool], None]) -> None:
        self._factory = factory
        self._claimed = ExitStack()
        self._light: Light = "off"
        self._tunes: SimpleQueue[Notes | None] = SimpleQueue()
        self._closing = threading.Event()
        self._buttons = {}
        bounce = config.buttons.bounce_ms / 1000
        for name, pin in config.buttons.pins.items():
            # gpiozero's Button would add a thread each to time holds, which `Gestures` does instead.
            button = self._claim(name, gpiozero.DigitalInputDevice, pin, pull_up=True, bounce_time=bounce)
            button.when_activated = partial(on_edge, name, True)
            button.when_deactivated = partial(on_edge, name, False)
            self._buttons[name] = button
        self._led = self._claim("the LED", gpiozero.LED, config.led.pin) if config.led.fitted else None
        self._player = None
        if config.buzzer.fitted:
            buzzer = self._claim("the buzzer", gpiozero.PWMOutputDevice, config.buzzer.pin)
            self._player = threading.Thread(target=self._play, args=[buzzer], name="buzzer", daemon=True)
            self._player.start()

    @property
    def down(self) -> list[Button]:
        return [name for name, button in self._buttons.items() if button.is_active]

    def play(self, notes: Notes) -> None:
        """Returns at once. A new tune cuts the last one short."""
        if self._player:
            self._tunes.put(notes)

    def light(self, light: Light) -> None:
        if self._led and light != self._light:
            {"off": self._led.off, "on": self._led.on, "blink": partial(self._led.blink, 0.3, 0.3)}[light]()
        self._light = light

    def close(self) -> None:
        self._closing.set()
        if self._player:
            self._tunes.put(None)
            self._player.join()
        self._claimed.close()

    def _claim(self, use: str, kind: Any, pin: int, **options: Any) -> Any:
        try:
            return self._claimed.enter_context(kind(pin, pin_factory=self._factory, **options))
        except Exception as error:  # lgpio's errors share no base with gpiozero's
            self._claimed.close()
            reason = f"Pin {pin} cannot be used for {use} ({error}). Is Tablebox already running?"
            raise Refusal("pin_busy", reason) from error

    def _play(self, buzzer: Any) -> None:
        while (notes := self._tunes.get()) is not None:
            for hertz, seconds in notes:
                if not self._tunes.empty():
                    break
                if hertz:
                    buzzer.frequency = hertz
                buzzer.value = 0.5 if hertz else 0
                self._closing.wait(seconds)
            buzzer.value = 0
