"""What every benchmark shares: a row of results, the clock and the data."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import perf_counter

import numpy as np

from perceptron_lab.core.experiment.points import Points


@dataclass(frozen=True)
class Row:
    """Our figure beside another. The goal is the least that theirs / ours should be."""

    work: str
    ours: float
    against: str = ""
    theirs: float | None = None
    goal: float | None = None
    unit: str = "ms"

    def __str__(self) -> str:
        cells = [self.work, f"{self.ours:,.1f} {self.unit}", "", "", ""]
        if self.theirs is not None:
            cells[2] = f"{self.against} {self.theirs:,.1f} {self.unit}".strip()
            cells[3] = f"{self.theirs / self.ours:.2f}"
            if self.goal is not None:
                cells[4] = f"{self.goal:.2g}" + " (missed)" * (self.theirs < self.goal * self.ours)
        return f"| {' | '.join(cells)} |"


def milliseconds(work: Callable[[], object]) -> float:
    """How long one call takes."""
    began = perf_counter()
    work()
    return 1000 * (perf_counter() - began)


def race(
    ours: Callable[[], object], theirs: Callable[[], object], rounds: int = 5
) -> tuple[float, float]:
    """The median time of each, taking turns so that both meet the same load."""
    times = [(milliseconds(ours), milliseconds(theirs)) for _ in range(rounds)]
    return median(mine for mine, _ in times), median(other for _, other in times)


def scattered(count: int, noise: float = 0.1, inputs: int = 2, decimals: int = 17) -> Points:
    """Uniform points on either side of a line, with a share of their labels flipped."""
    rng = np.random.default_rng(count)
    spots = rng.uniform(-3, 3, (count, inputs)).round(decimals)
    return Points.of(spots, (spots[:, :2] @ [1, -0.7] + 0.2 > 0) ^ (rng.random(count) < noise))
