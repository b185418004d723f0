"""Who is asking. A phone is trusted with its own seat; the box's buttons, with the table."""

import hashlib
import secrets
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self


@dataclass(frozen=True)
class Phone:
    token: str = field(default="", repr=False)

    @classmethod
    def new(cls) -> Self:
        return cls(secrets.token_urlsafe(24))

    @cached_property
    def key(self) -> str:
        """What the save holds in place of the token, so that a backup opens nobody's seat."""
        return hashlib.sha256(self.token.encode()).hexdigest()


class Box:
    pass


BOX = Box()
Caller = Phone | Box
