"""Card packs as files: reading, checking and writing them."""

from tablebox_game.packs.stored import builtin, decode, encode

__all__ = ["builtin", "decode", "encode"]
