"""A cached property that one thread can work out while another uses a different object."""

import functools
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar

T = TypeVar("T")


class cached_property(functools.cached_property[T]):
    """The usual cached property, without Python 3.11's class-wide lock (CPython issue 87634)."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        super().__init__(work)
        self.lock = nullcontext()
