"""One moment of a run: all that a panel needs to draw step k."""

from copy import copy
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..caching import cached_property
from ..experiment.options import MAX_WEIGHT, as_weights
from ..experiment.points import UNLABELLED
from ..numbers.arrays import Floats, Ints, Mask, Numbers
from ..wording.arithmetic import Working
from .problem import Problem
from .run import Run, Stretch


@dataclass(frozen=True, eq=False)
class Standing:
    """One set of weights, (units, width) in the loop's units, and how it does on every point."""

    problem: Problem
    raw: Numbers

    @cached_property
    def weights(self) -> Floats:
        """In the user's units."""
        return self.problem.real(self.raw)

    @property
    def fractions(self) -> tuple[Fraction, ...]:
        """All the weights in a row, exactly, fit to be a start."""
        loop = self.problem.loop
        if loop.exact and np.abs(self.weights).max() < MAX_WEIGHT:
            return tuple(Fraction(int(value), loop.weight_scale) for value in self.raw.flat)
        return tuple(as_weights(self.problem.reported(self.weights).flat))

    def sums(self, unit: int) -> Floats:
        """One unit's z for each point, in the user's units."""
        problem, own = self.problem, self.raw[unit : unit + 1]
        with np.errstate(over="ignore", invalid="ignore"):
            parts = [problem.real_sums(problem.sums(own, part)[0]) for part in problem.parts]
        return np.concatenate(parts)

    @cached_property
    def answers(self) -> Ints:
        """The class that each point is given."""
        problem = self.problem
        with np.errstate(over="ignore", invalid="ignore"):
            parts = [problem.answers(problem.sums(self.raw, part), part) for part in problem.parts]
        return np.concatenate(parts)

    @cached_property
    def wrong(self) -> Mask:
        """Which labelled points are given the wrong class."""
        problem = self.problem
        labelled: Mask = problem.points.labels != UNLABELLED
        if problem.fitting:
            return np.zeros_like(labelled)
        return problem.wrong(self.answers, problem.everyone) & labelled

    @cached_property
    def wrong_counts(self) -> tuple[int, int]:
        """How many training points, and how many test points, are wrong."""
        tested = int(np.count_nonzero(self.wrong & self.problem.tested))
        return int(np.count_nonzero(self.wrong)) - tested, tested


@dataclass(frozen=True, eq=False)
class StepRows:
    """The table of consecutive steps for one unit, in real units and the chosen targets.

    `point` counts from 0 in the list of all points. `x` ends in the constant 1, and `before` and
    `after` in the bias b. `memory` is whatever else the rule carries.
    """

    step: Ints
    epoch: Ints
    point: Ints
    x: Floats
    target: Floats
    z: Floats
    output: Floats
    mistake: Mask
    before: Floats
    after: Floats
    memory: Floats


def step_rows(problem: Problem, stretch: Stretch, unit: int) -> StepRows:
    """Spell out a stretch of a run."""
    train, width, shown = problem.train, problem.width, stretch.shown
    states, mistake = stretch.states[:, unit], stretch.mistakes[:, unit] > 0
    with np.errstate(over="ignore", invalid="ignore"):
        # A running sum adds the terms in the loop's order.
        z = problem.real_sums((states[:-1, :width] * train.inputs[shown]).cumsum(axis=1)[:, -1])
    target, output = train.targets[unit, shown].astype(np.float64), z
    if not problem.rule.continuous:
        low = float(problem.settings.low_target)
        target, output = np.where(target, 1.0, low), np.where((target > 0) != mistake, 1.0, low)
    steps, rows, real = (
        stretch.first + np.arange(len(shown)),
        train.rows[shown],
        problem.real(states),
    )
    x = np.column_stack([problem.values[rows], np.ones(len(rows))])
    return StepRows(
        steps + 1,
        steps // max(problem.size, 1) + 1,
        rows,
        x,
        target,
        z,
        output,
        mistake,
        real[:-1, :width],
        real[1:, :width],
        real[1:, width:],
    )


class Frame:
    """The moment after `step` steps. Step 0 is the start, where no point has been shown."""

    def __init__(self, run: Run, step: int) -> None:
        problem = run.problem
        self.run, self.step, self.epoch = run, step, run.epoch_of(step)
        self._stretch = stretch = run.replay(max(step - 1, 0), step)
        first, last = stretch.states[[0, -1], :, : problem.width]
        self.moved = not np.array_equal(first, last)
        self.after = Standing(problem, last)
        self.before = Standing(problem, first) if self.moved else self.after
        # Each unit's mistakes before this step, and up to and including it.
        self.made_before = stretch.mistakes_before
        self.made: Ints = self.made_before + stretch.mistakes.sum(axis=0)
        # The row of the point that was shown.
        self.point = int(problem.train.rows[stretch.shown[0]]) if step else None

    def within(self, longer: Run) -> "Frame":
        """The same moment of the same run, now that more of it is known."""
        frame = copy(self)
        frame.run = longer
        return frame

    @property
    def place(self) -> int:
        """How many steps of this epoch have been taken."""
        return self.step - max(self.epoch - 1, 0) * self.run.problem.size

    @property
    def at_end(self) -> bool:
        """Whether this is the last step of a finished run."""
        return self.step == self.run.steps and self.run.status != "running"

    def working(self, unit: int) -> Working | None:
        """One unit's numbers at this step, or None at the start."""
        if not self.step:
            return None
        problem = self.run.problem
        rows = step_rows(problem, self._stretch, unit)
        return Working(
            problem.settings,
            rows.x[0],
            float(rows.target[0]),
            float(rows.z[0]),
            float(rows.output[0]),
            bool(rows.mistake[0]),
            rows.before[0],
            rows.after[0],
            rows.memory[0],
            problem.rate,
            self.epoch - 1,
            self.place == problem.size,
            problem.loop.exact,
            problem.unit_names,
        )
