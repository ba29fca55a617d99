"""Choosing a few of many points, fairly."""

import numpy as np

from .arrays import Ints


def fair_sample(labels: Ints, most: int) -> Ints:
    """About `most` places in a list, in order, with each label in proportion and none left out.

    Every kth place would not do: a list whose classes alternate would give only one of them.
    """
    if len(labels) <= most:
        return np.arange(len(labels))
    rng, parts = np.random.default_rng(0), []
    for label in range(int(labels.min()), int(labels.max()) + 1):
        if len(own := np.flatnonzero(labels == label)):
            parts.append(rng.choice(own, max(most * len(own) // len(labels), 1), replace=False))
    return np.sort(np.concatenate(parts))
