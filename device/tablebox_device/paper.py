"""Released names, kept for programs that import them from here. The code is in `tablebox_game.packs.pdf`."""

from tablebox_game.packs.pdf.sheets import Printed, print_pack

__all__ = ["Printed", "print_pack"]
