"""A pack as a print-and-play PDF."""

from tablebox_device.paper.sheets import Printed, print_pack

__all__ = ["Printed", "print_pack"]
