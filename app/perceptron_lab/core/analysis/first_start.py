"""Making sure that the first Play has something to show."""

from dataclasses import replace

import numpy as np

from ..experiment.settings import MAX_SEED, StartKind
from ..training.dataset import Dataset
from ..training.problem import Problem
from ..training.training import finish

_SEEDS_TRIED = 40
_POINTS_TRIED = 100
_LIVELY_UPDATES = 5


def _appeal(problem: Problem) -> tuple[bool, bool, float]:
    """Greater is better: plainly wrong and slow to mend, then mended at all, then more wrong."""
    share = finish(problem, steps=0).final.wrong_counts[0] / problem.data.size
    if share < 0.3:
        return False, False, share
    run = finish(problem)
    return run.updates >= _LIVELY_UPDATES, run.status == "converged", run.updates


def livelier_seed(data: Dataset) -> int | None:
    """A seed whose random start is worse, if the present one is nearly right already."""
    settings, wanted = data.settings, data.train.wanted[0]
    plain = settings.rule.convergence_theorem and not settings.test_percent
    if settings.start is not StartKind.RANDOM or not plain or wanted.all() or not wanted.any():
        return None
    spread = np.linspace(0, data.size - 1, min(data.size, _POINTS_TRIED)).astype(np.intp)
    points = data.points.taken(data.train.rows[spread])
    best, chosen = _appeal(Problem(points, replace(settings, epochs=12))), None
    if best[0]:
        return None
    for seed in range(settings.seed + 1, min(settings.seed + _SEEDS_TRIED, MAX_SEED)):
        if (appeal := _appeal(Problem(points, replace(settings, seed=seed, epochs=12)))) > best:
            best, chosen = appeal, seed
        if best[0] and best[1]:
            break
    return chosen
