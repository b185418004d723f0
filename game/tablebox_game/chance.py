"""Randomness as a value. It is saved with the game, so undo and restart never re-roll a draw."""

import random
import secrets
from collections.abc import Iterable, Sequence
from typing import Self, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Chance(Struct, frozen=True):
    """A secret key and a count of draws. Each draw returns the `Chance` to keep in its place.

        pile, chance = chance.shuffle(cards)

    Drawing twice from the same one gives the same result.
    """

    key: str
    draws: int = 0

    @classmethod
    def fresh(cls) -> Self:
        return cls(secrets.token_hex(32))

    @classmethod
    def seeded(cls, *seed: object) -> Self:
        """For tests, simulations and mock mode only: a seed can be guessed."""
        return cls("/".join(map(str, seed)))

    def generator(self) -> tuple[random.Random, "Chance"]:
        """A generator for one purpose, and the chance to keep.

        A text seed goes through SHA-512, so what one draw shows says nothing about the next.
        """
        return random.Random(f"{self.draws}/{self.key}"), Chance(self.key, self.draws + 1)

    def shuffle(self, items: Iterable[T]) -> tuple[tuple[T, ...], "Chance"]:
        generator, rest = self.generator()
        pile = list(items)
        generator.shuffle(pile)
        return tuple(pile), rest

    def choose(self, items: Sequence[T]) -> tuple[T, "Chance"]:
        generator, rest = self.generator()
        return generator.choice(items), rest
