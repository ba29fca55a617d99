"""Training error against test error, for each degree of polynomial."""

from dataclasses import dataclass, replace

import numpy as np

from ..cancelling import Check
from ..experiment.settings import MAX_DEGREE
from ..numbers.arrays import Floats, Numbers
from ..training.pocket_and_average import find_pocket
from ..training.problem import Problem, Sample
from ..training.scores import rms_residual, score
from ..training.training import finish

# What one degree may cost: steps of training, and multiplications in finding the best of them.
_MOST_STEPS, _MOST_WORK = 200_000, 100_000_000


@dataclass(frozen=True, eq=False)
class Degrees:
    """Entry k is for degree k + 1: the RMS residual of a fit, or the percentage of points wrong."""

    train: Floats
    test: Floats | None


def _error(problem: Problem, weights: Numbers, sample: Sample) -> float:
    if problem.fitting:
        return rms_residual(problem, weights, sample)
    return float(100 * score(problem, weights[None], sample).wrong[0] / max(len(sample), 1))


def sweep_degrees(base: Problem, check: Check) -> Degrees:
    """A linear neuron is given its least-squares weights, and a perceptron the best of its run."""
    epochs = min(base.epoch_limit, max(_MOST_STEPS // max(base.size, 1), 1))
    errors = []
    for degree in range(1, MAX_DEGREE + 1):
        check()
        settings = replace(base.settings, features="polynomial", degree=degree, epochs=epochs)
        problem = Problem(base.points, settings)
        if problem.rule.continuous:
            best = problem.bowl.minimum
        else:
            best = find_pocket(finish(problem, check), check, _MOST_WORK).weights[-1]
        errors.append([_error(problem, best, sample) for sample in (problem.train, problem.test)])
    train, test = np.array(errors).T
    return Degrees(train, test if base.tested.any() else None)
