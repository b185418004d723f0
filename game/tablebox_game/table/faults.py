"""Logging a fault of the box's own."""

import traceback
from logging import Logger


def log_fault(log: Logger, error: BaseException, place: str) -> None:
    """Gives its type and its trace. Its message is left out, since that could quote a secret or a token."""
    log.error("%s in %s\n%s", type(error).__name__, place, "".join(traceback.format_tb(error.__traceback__)))
