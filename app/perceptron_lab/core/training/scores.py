"""How good many sets of weights are: the numbers behind the per-epoch charts."""

from dataclasses import dataclass

import numpy as np

from ..cancelling import Check, carry_on
from ..numbers.arrays import CHUNK, Floats, Ints, Numbers
from .problem import Problem, Sample
from .run import Run


@dataclass(frozen=True, eq=False)
class Scores:
    """For each set of weights: the points wrong, and E = ½ Σ (target − ŷ)² for a linear neuron."""

    wrong: Ints
    error: Floats


def score(problem: Problem, weights: Numbers, sample: Sample, check: Check = carry_on) -> Scores:
    """Score (count, units, width) weights, in the loop's units."""
    wrong, error = np.zeros(len(weights), dtype=np.int64), np.zeros(len(weights))
    for begin in range(0, len(sample), CHUNK):
        part = sample if len(sample) <= CHUNK else sample.part(slice(begin, begin + CHUNK))
        # A wide sum reads all the inputs, which had better serve several sets of weights.
        height = max(CHUNK // (len(part) * problem.units), problem.width // 8, 1)
        for top in range(0, len(weights), height):
            check()
            rows = slice(top, top + height)
            with np.errstate(over="ignore", invalid="ignore"):
                sums = problem.sums(weights[rows], part)
                if problem.rule.continuous:
                    error[rows] += np.square(sums - part.targets).sum(axis=(1, 2)) / 2
            marks = problem.wrong(problem.answers(sums, part), part)
            # Counting along an axis is several times slower than counting a flat array.
            wrong[rows] += np.count_nonzero(marks, axis=1 if height > 1 else None)
    return Scores(wrong, np.minimum(np.nan_to_num(error), 1e300))


def rms_residual(problem: Problem, weights: Numbers, sample: Sample) -> float:
    """The typical miss of a linear neuron with these (units, width) weights."""
    return float(np.sqrt(2 * score(problem, weights[None], sample).error[0] / max(len(sample), 1)))


@dataclass(frozen=True, eq=False)
class EpochScores:
    """Scores at the start and after each epoch. `test` is None without test points."""

    train: Scores
    test: Scores | None


def epoch_scores(run: Run, check: Check = carry_on) -> EpochScores:
    """Score the start and the end of every epoch, but for one cut short before anything moved."""
    problem = run.problem
    weights = run.states[run.epoch_marks][..., : problem.width]
    if run.steps % max(problem.size, 1) and np.array_equal(weights[-1], weights[-2]):
        weights = weights[:-1]
    test = score(problem, weights, problem.test, check) if len(problem.test) else None
    return EpochScores(score(problem, weights, problem.train, check), test)
