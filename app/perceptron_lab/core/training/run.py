"""A run: checkpoints from which any of its steps can be replayed."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from ..caching import cached_property
from ..numbers.arrays import Floats, Ints, Numbers
from ..rules.orders import visits
from .engine import Engine
from .problem import Problem

# "idle" is a run with nothing to learn from, or a unit that is set by hand.
Status: TypeAlias = Literal[
    "converged", "cycling", "circling", "limit", "diverged", "running", "idle"
]


@dataclass(frozen=True, eq=False)
class Stretch:
    """Consecutive steps, in full.

    `shown` indexes the training sample. `states` is (steps + 1, units, …) in the loop's units and
    begins with the state before the first step. `mistakes` is (steps, units).
    """

    first: int
    shown: Ints
    states: Numbers
    mistakes: Ints
    mistakes_before: Ints


@dataclass(frozen=True, eq=False)
class Run:
    """After `marks[k]` steps the state was `states[k]`, and each unit had `made[k]` mistakes.

    The start, the end of each epoch and the last step are always marks.
    """

    engine: Engine
    marks: Ints
    states: Numbers
    made: Ints
    status: Status
    # For a cycling run: the earlier epoch that ended on the same weights.
    repeats: int = 0

    @property
    def problem(self) -> Problem:
        """What was run."""
        return self.engine.problem

    @property
    def steps(self) -> int:
        """How many points were shown."""
        return int(self.marks[-1])

    @property
    def epochs(self) -> int:
        """How many epochs were begun."""
        return self.epoch_of(self.steps)

    @property
    def updates(self) -> int:
        """How many times a unit's weights were changed."""
        problem = self.problem
        counts = self.steps * problem.units, self.steps // max(problem.size, 1) * problem.units
        return problem.rule.updates(int(self.made[-1].sum()), *counts)

    @property
    def weights(self) -> Floats:
        """The final weights, (units, width)."""
        return self.problem.real(self.states[-1, :, : self.problem.width])

    @property
    def stopped_by_hand(self) -> bool:
        """Whether the run was ended before it came to its limit."""
        return self.status == "limit" and self.steps < self.problem.size * self.problem.epoch_limit

    def epoch_of(self, step: int) -> int:
        """The epoch, from 1, to which a step belongs; 0 for the start."""
        return -(-step // max(self.problem.size, 1))

    @cached_property
    def epoch_marks(self) -> Ints:
        """Which marks are the start and the end of each epoch."""
        ends = np.minimum(np.arange(self.epochs + 1) * self.problem.size, self.steps)
        return np.asarray(np.searchsorted(self.marks, ends))

    @cached_property
    def mistakes_per_epoch(self) -> Ints:
        """Mistakes made during each epoch, by all units together."""
        return np.diff(self._totals[self.epoch_marks])

    def mark_before(self, step: int) -> int:
        """The index of the last mark at or before a step."""
        return int(np.searchsorted(self.marks, step, side="right")) - 1

    def replay(self, first: int, last: int) -> Stretch:
        """The steps after `first`, up to and including `last`."""
        mark = self.mark_before(first)
        at, state, made = int(self.marks[mark]), self.states[mark], self.made[mark]
        if at < first:
            trail, mistakes = self.engine.run(state, visits(self.problem, at, first)[None], at)
            state, made = trail[0], made + mistakes[0]
        if last == first:
            return Stretch(first, np.empty(0, np.uint32), state[None], self.made[:0], made)
        shown = visits(self.problem, first, last)
        trail, mistakes = self.engine.run(state, shown.reshape(-1, 1), first)
        return Stretch(first, shown, np.concatenate([state[None], trail]), mistakes, made)

    @cached_property
    def _totals(self) -> Ints:
        return np.asarray(self.made.sum(axis=1))

    def _mistakes_by(self, step: int) -> int:
        return int(self.replay(step, step).mistakes_before.sum())

    def _step_of_mistake(self, count: int) -> int:
        mark = int(np.searchsorted(self._totals, count))
        stretch = self.replay(int(self.marks[mark - 1]), int(self.marks[mark]))
        running = self._totals[mark - 1] + stretch.mistakes.sum(axis=1).cumsum()
        return stretch.first + int(np.searchsorted(running, count)) + 1

    def next_mistake(self, step: int) -> int | None:
        """The first step after this one that was a mistake."""
        count = self._mistakes_by(step)
        return self._step_of_mistake(count + 1) if count < self._totals[-1] else None

    def previous_mistake(self, step: int) -> int | None:
        """The last step before this one that was a mistake."""
        count = self._mistakes_by(max(step - 1, 0))
        return self._step_of_mistake(count) if count else None

    def next_update(self, step: int) -> int | None:
        """The first step after this one that moves the weights; a guess if that is far off."""
        if not self.problem.rule.continuous:
            return self.next_mistake(step)
        if step >= self.steps:
            return None
        ahead = self.replay(step, min(step + min(self.problem.size, 4096), self.steps))
        weights = ahead.states[..., : self.problem.width]
        moved = (weights != weights[0]).any(axis=(1, 2))
        return step + (int(moved.argmax()) or len(ahead.shown))
