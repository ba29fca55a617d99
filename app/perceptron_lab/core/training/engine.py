"""Running a rule's loop: in Python for a small job, or compiled by numba for a large one."""

from functools import partial
from threading import Lock
from typing import Any

import numpy as np

from ..caching import cached_property
from ..numbers.arrays import Ints, Numbers
from ..rules.rule import Learn
from .compiler import compile_rule
from .problem import Problem

# Above this many multiplications an epoch, Python would take too long over a single lap.
_MOST_INTERPRETED = 60_000
# Up to this width the rates go in as a tuple. Its length is part of its type, so numba unrolls
# the inner loops, at the price of one compilation for each width.
_MOST_UNROLLED = 4

_compiled: dict[tuple[Learn, int], Any] = {}
_compiling = Lock()


class Engine:
    """Calls one problem's rule. Both ways of running it give the same bits."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.can_compile = problem.loop.start.dtype != object and problem.rule.learn is not None
        self.must_compile = self.can_compile and problem.epoch_work > _MOST_INTERPRETED
        self._constants = problem.rule.constants(problem)
        unrolled = problem.width <= _MOST_UNROLLED
        self._rates = tuple(problem.loop.rates.tolist()) if unrolled else problem.loop.rates
        self._shape = problem.width if unrolled else 0

    @property
    def _learn(self) -> Learn:
        assert self.problem.rule.learn is not None
        return self.problem.rule.learn

    @property
    def compiled(self) -> bool:
        """Whether the compiled loop is ready for this problem."""
        return self.can_compile and (self._learn, self._shape) in _compiled

    def compile(self) -> None:
        """Load numba and compile the rule. This blocks, and may be called from any thread."""
        if not self.can_compile or self.compiled:
            return
        with _compiling:
            if not self.compiled:
                nothing = np.empty((0, 1), np.uint32)
                call = partial(
                    self._run_compiled, state=self.initial_state(), laps=nothing, first=0
                )
                _compiled[self._learn, self._shape] = compile_rule(self._learn, call)

    def initial_state(self) -> Numbers:
        """The starting weights, then zeros for whatever else the rule carries."""
        start = self.problem.loop.start
        return np.hstack([start, *[start * 0] * (self.problem.rule.vectors - 1)])

    def run(self, state: Numbers, laps: Ints, first: int) -> tuple[Numbers, Ints]:
        """The (laps, units, …) state after each lap, and its (laps, units) mistakes."""
        if self.must_compile:
            self.compile()
        if self.compiled:
            trail, mistakes = self._run_compiled(
                _compiled[self._learn, self._shape], state, laps, first
            )
        else:
            trail, mistakes = self._run_interpreted(state, laps, first)
        return trail.swapaxes(0, 1), mistakes.T

    @cached_property
    def _arrays(self) -> tuple[Numbers, Numbers]:
        train = self.problem.train
        return np.ascontiguousarray(train.inputs), np.ascontiguousarray(train.targets)

    @cached_property
    def _lists(self) -> tuple[Any, Any, Any]:
        train = self.problem.train
        return train.inputs.tolist(), train.targets.tolist(), self.problem.loop.rates.tolist()

    def _run_compiled(
        self, learn: Learn, state: Numbers, laps: Ints, first: int
    ) -> tuple[Numbers, Ints]:
        inputs, targets = self._arrays
        trail = np.empty((len(state), len(laps), state.shape[1]))
        mistakes = np.empty((len(state), len(laps)), dtype=np.int64)
        for unit, w in enumerate(state.copy()):
            learn(
                inputs,
                targets[unit],
                laps,
                first,
                w,
                self._rates,
                self._constants,
                trail[unit],
                mistakes[unit],
            )
        return trail, mistakes

    def _run_interpreted(self, state: Numbers, laps: Ints, first: int) -> tuple[Numbers, Ints]:
        inputs, targets, rates = self._lists
        shown = laps.tolist()
        trail = [[[0] * state.shape[1] for _ in shown] for _ in state]
        mistakes = [[0] * len(shown) for _ in state]
        for unit, w in enumerate(state.tolist()):
            self._learn(
                inputs,
                targets[unit],
                shown,
                first,
                w,
                rates,
                self._constants,
                trail[unit],
                mistakes[unit],
            )
        return np.array(trail, dtype=state.dtype), np.array(mistakes, dtype=np.int64)
