"""Progress callbacks for slow reading and writing."""

from collections.abc import Callable
from typing import Protocol, TypeAlias, TypeVar

T = TypeVar("T")

# Called with the share done, from 0 to 1. It may raise Cancelled to stop the work.
Progress: TypeAlias = Callable[[float], None]


def unwatched(_share: float) -> None:
    """A Progress that does nothing."""


class Wait(Protocol):
    """A function that runs a slow job and returns its result, or raises Cancelled."""

    def __call__(self, title: str, job: Callable[[Progress], T], /) -> T: ...


def at_once(_title: str, job: Callable[[Progress], T]) -> T:
    """A Wait that runs the job directly, for use without a window."""
    return job(unwatched)
