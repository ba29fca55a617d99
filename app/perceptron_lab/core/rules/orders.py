"""Which training point each step shows."""

from functools import lru_cache

import numpy as np

from ..experiment.settings import ORDER_STREAM
from ..numbers.arrays import Ints
from ..training.problem import Problem

# Orders are drawn a page of whole epochs at a time, so any step can be found without the earlier
# ones. Changing this size would change every saved shuffled run.
_PAGE_STEPS = 8192


@lru_cache(maxsize=4)
def _page(order: str, seed: int, size: int, page: int) -> Ints:
    epochs = np.tile(np.arange(size, dtype=np.uint32), (max(1, _PAGE_STEPS // size), 1))
    if order == "listed":
        return epochs.ravel()
    rng = np.random.default_rng([seed, ORDER_STREAM, page])
    if order == "shuffled":
        return rng.permuted(epochs, axis=1).ravel()
    return rng.integers(size, size=epochs.size, dtype=np.uint32)


def visits(problem: Problem, first: int, last: int) -> Ints:
    """Indices into the training sample, for the steps after `first` up to `last`."""
    order, size = problem.settings.order, problem.size
    span = max(1, _PAGE_STEPS // size) * size
    parts = []
    for page in range(first // span, (last - 1) // span + 1):
        shown = _page(order, problem.settings.seed, size, 0 if order == "listed" else page)
        parts.append(shown[max(first - page * span, 0) : last - page * span])
    return parts[0] if len(parts) == 1 else np.concatenate(parts)
