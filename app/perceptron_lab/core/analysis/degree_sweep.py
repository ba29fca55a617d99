"""Training error against test error, for each degree of polynomial."""

from dataclasses import dataclass, replace

import numpy as np

from ..cancelling import Check
from ..experiment.settings import MAX_DEGREE, FeatureKind
from ..numbers.arrays import Floats
from ..training.pocket_and_average import find_pocket
from ..training.problem import Problem
from ..training.standing import Standing, least_squares
from ..training.training import finish

# What one degree may cost: steps of training, and multiplications in finding the best of them.
_MOST_STEPS, _MOST_WORK = 200_000, 100_000_000


@dataclass(frozen=True, eq=False)
class Degrees:
    """The error at each degree, from 1: a fit's RMS residual, or the percentage of points wrong."""

    train: Floats
    test: Floats | None


def _errors(best: Standing) -> list[float]:
    samples = best.data.train, best.data.test
    if best.data.fitting:
        return [best.rms_residual(sample) for sample in samples]
    return [100 * n / max(len(own), 1) for n, own in zip(best.wrong_counts, samples, strict=True)]


def sweep_degrees(base: Problem, check: Check) -> Degrees:
    """A linear neuron is given its least-squares weights, and a perceptron the best of its run."""
    epochs = min(base.epoch_limit, max(_MOST_STEPS // max(base.data.size, 1), 1))
    errors = []
    for degree in range(1, MAX_DEGREE + 1):
        check()
        settings = replace(
            base.settings, features=FeatureKind.POLYNOMIAL, degree=degree, epochs=epochs
        )
        problem = Problem(base.points, settings)
        if problem.data.unit.linear:
            best = least_squares(problem)
        else:
            run = finish(problem, check)
            best = find_pocket(run, check, _MOST_WORK).at(run.steps)
        errors.append(_errors(best))
    train, test = np.array(errors).T
    return Degrees(train, test if base.data.tested.any() else None)
