"""Choosing a few of many points, fairly."""

import numpy as np

from .arrays import Ints


def fair_sample(labels: Ints, most: int) -> Ints:
    """About `most` places in a list, in order, with each label in proportion and none left out.

    Every kth place would not do: a list whose classes alternate would give only one of them.
    Adding to the list seldom changes the choice, so a picture of it holds still.
    """
    if len(labels) <= most:
        return np.arange(len(labels))
    parts = []
    for label in range(int(labels.min()), int(labels.max()) + 1):
        if len(own := np.flatnonzero(labels == label)):
            # Knuth's multiplicative hash gives each place a lot of its own, and the lowest win.
            lots, count = (
                own.astype(np.uint32) * np.uint32(2654435761),
                max(most * len(own) // len(labels), 1),
            )
            parts.append(own[np.argpartition(lots, count - 1)[:count]])
    return np.sort(np.concatenate(parts))
