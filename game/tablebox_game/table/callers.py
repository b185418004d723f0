"""Who is asking. A phone is trusted with its own seat; the box's buttons, with the table."""

import hashlib
import secrets
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self


@dataclass(frozen=True)
class Phone:
    """A browser, known by the token in its cookie. With no token it is a stranger."""

    token: str = field(default="", repr=False)
    address: str = field(default="", compare=False)  # blank on the box's own machine

    @classmethod
    def new(cls) -> Self:
        return cls(secrets.token_urlsafe(24))

    def renewed(self) -> Self:
        """The same browser with a fresh token."""
        return replace(self.new(), address=self.address)

    @cached_property
    def key(self) -> str:
        """What the save holds in place of the token, so that a backup opens nobody's seat."""
        return hashlib.sha256(self.token.encode()).hexdigest()


class BoxCaller:
    """The buttons on the box. Its one instance is `BOX`."""


BOX = BoxCaller()
Caller = Phone | BoxCaller
