"""The orders in which the training points can be shown."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from ..numbers.arrays import Ints

# Separate random streams, so that one seed can serve all three without tying them together.
START_STREAM, ORDER_STREAM, SPLIT_STREAM = range(3)
# Orders are drawn a page of whole epochs at a time, so any step can be found without the earlier
# ones. Changing this size would change every saved shuffled run.
_PAGE_STEPS = 8192


@dataclass(frozen=True)
class Order:
    """One order. `draw` turns an (epochs, points) array in listed order into this order."""

    name: str
    title: str
    draw: Callable[[Ints, Generator], Ints]
    same_every_epoch: bool = False
    shows_every_point: bool = True

    def __str__(self) -> str:
        return self.name

    def visits(self, seed: int, size: int, first: int, last: int) -> Ints:
        """Which of `size` training points is shown at each step after `first`, up to `last`."""
        span = max(1, _PAGE_STEPS // size) * size
        parts = []
        for page in range(first // span, (last - 1) // span + 1):
            shown = _page(self, seed, size, 0 if self.same_every_epoch else page)
            parts.append(shown[max(first - page * span, 0) : last - page * span])
        return parts[0] if len(parts) == 1 else np.concatenate(parts)


@lru_cache(maxsize=4)
def _page(order: Order, seed: int, size: int, page: int) -> Ints:
    listed = np.arange(size, dtype=np.uint32)[None]
    if size < _PAGE_STEPS:
        listed = listed.repeat(_PAGE_STEPS // size, axis=0)
    return order.draw(listed, np.random.default_rng([seed, ORDER_STREAM, page])).ravel()


ORDERS = (
    Order("listed", "As listed", lambda listed, _rng: listed, same_every_epoch=True),
    Order("shuffled", "Shuffled", lambda listed, rng: rng.permuted(listed, axis=1, out=listed)),
    Order(
        "random",
        "Random",
        lambda listed, rng: rng.integers(listed.shape[1], size=listed.size, dtype=np.uint32),
        shows_every_point=False,
    ),
)
