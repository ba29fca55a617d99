"""How long reading or writing reports to whoever waits for it."""

from collections.abc import Callable
from typing import TypeAlias

# Called with the share done, from 0 to 1. It may raise Cancelled to stop the work.
Progress: TypeAlias = Callable[[float], None]


class Cancelled(Exception):
    """The user stopped the work."""


def unwatched(_share: float) -> None:
    """The Progress for work that nobody watches."""
