"""How long reading or writing reports to whoever waits for it."""

from collections.abc import Callable
from typing import Protocol, TypeAlias, TypeVar

T = TypeVar("T")

# Called with the share done, from 0 to 1. It may raise Cancelled to stop the work.
Progress: TypeAlias = Callable[[float], None]


def unwatched(_share: float) -> None:
    """The Progress for work that nobody watches."""


class Wait(Protocol):
    """Does a job that may be long and gives its result, or raises Cancelled."""

    def __call__(self, title: str, job: Callable[[Progress], T], /) -> T: ...


def at_once(_title: str, job: Callable[[Progress], T]) -> T:
    """The Wait for a program with no window to keep alive."""
    return job(unwatched)
