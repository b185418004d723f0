"""Card packs as files: reading, checking and writing them.

The daemon starts with only what is imported here. The readers are in `files`.
"""

from tablebox_game.packs.stored import builtin, decode, encode

__all__ = ["builtin", "decode", "encode"]
