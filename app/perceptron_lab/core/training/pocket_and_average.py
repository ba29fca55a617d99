"""Two lines that do well where no line is perfect: the best so far (pocket), and the average."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..cancelling import Check
from ..numbers.arrays import Floats, Ints, Numbers
from .frame import Standing
from .run import Run, Stretch
from .scores import score

# The most multiplications spent on scoring candidates for the pocket.
_MOST_WORK = 3_000_000_000
_NUMBERS_AT_ONCE = 300_000


def _stretches(run: Run, check: Check) -> Iterator[Stretch]:
    length = max(_NUMBERS_AT_ONCE // run.states[0].size, 1)
    for first in range(0, run.steps, length):
        check()
        yield run.replay(first, min(first + length, run.steps))


@dataclass(frozen=True, eq=False)
class Pocket:
    """From `steps[k]` on, `weights[k]` had the fewest training points wrong.

    `sampled` says that the run was too long for every update to be tried.
    """

    run: Run
    steps: Ints
    weights: Numbers
    sampled: bool

    def at(self, step: int) -> Standing:
        """The best weights up to a step."""
        index = int(np.searchsorted(self.steps, step, side="right")) - 1
        return Standing(self.run.problem, self.weights[index])


def find_pocket(run: Run, check: Check, most_work: int = _MOST_WORK) -> Pocket:
    """Score the weights after each update. `check` may raise, to give up."""
    problem = run.problem
    stride = run.updates * problem.epoch_work // most_work + 1
    steps, weights = [0], [problem.loop.start]
    fewest = int(score(problem, problem.loop.start[None], problem.train).wrong[0])
    seen = 0
    for stretch in _stretches(run, check):
        states = stretch.states[..., : problem.width]
        moved = np.flatnonzero((states[1:] != states[:-1]).any(axis=(1, 2))) + 1
        tried, seen = moved[-seen % stride :: stride], seen + len(moved)
        if stretch.first + len(stretch.shown) == run.steps:
            tried = np.append(tried, moved[-1:])
        wrong = score(problem, states[tried], problem.train, check).wrong
        best = np.minimum.accumulate(np.append(fewest, wrong))
        for k in tried[wrong < best[:-1]].tolist():
            steps.append(stretch.first + k)
            weights.append(states[k].copy())
        fewest = int(best[-1])
    return Pocket(run, np.array(steps), np.array(weights), stride > 1)


@dataclass(frozen=True, eq=False)
class Average:
    """`totals[k]` adds up the weights after each step, as far as the run's mark k."""

    run: Run
    totals: Floats

    def at(self, step: int) -> Standing:
        """The mean of the weights after steps 1 to `step`; at step 0, the start."""
        run, step = self.run, min(step, self.run.steps)
        mark = run.mark_before(step)
        rest = run.replay(int(run.marks[mark]), step).states[1:].astype(np.float64).sum(axis=0)
        mean = (self.totals[mark] + rest) / step if step else run.states[0].astype(np.float64)
        return Standing(run.problem, mean[:, : run.problem.width])


def find_average(run: Run, check: Check) -> Average:
    """One pass over the run. `check` may raise, to give up."""
    totals, carried = np.zeros(run.states.shape), np.zeros(run.states.shape[1:])
    for stretch in _stretches(run, check):
        running = carried + stretch.states[1:].astype(np.float64).cumsum(axis=0)
        within = (run.marks > stretch.first) & (run.marks <= stretch.first + len(running))
        totals[within], carried = running[run.marks[within] - stretch.first - 1], running[-1]
    return Average(run, totals)
