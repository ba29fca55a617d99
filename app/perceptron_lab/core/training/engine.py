"""Running the driver on one problem: in Python for a small job, or compiled for a large one."""

from dataclasses import dataclass
from threading import Lock
from typing import Any

import numpy as np

from ..caching import cached_property
from ..numbers.arrays import Floats, Ints, Numbers
from .compiler import compile_driver
from .descent import DECAY
from .driver import RECORDED, Driver, make_driver
from .problem import Problem
from .whole_numbers import Scaling

# The two things that are counted for each unit.
MISTAKES, UPDATES = range(2)
# Above this many multiplications an epoch, Python would take too long over a single lap.
_MOST_INTERPRETED = 60_000
# Up to this width the rates go in as a tuple. Its length is part of its type, so numba unrolls
# the inner loops, at the price of one compilation for each width.
_MOST_UNROLLED = 4

_compiled: dict[tuple[Driver, int], Driver] = {}
_compiling = Lock()


@dataclass(frozen=True, eq=False)
class Laps:
    """What the driver did in each lap. Every array begins with the axes (laps, units).

    `states` holds the scaled weights afterwards, `counts` the MISTAKES and UPDATES, and `last` the
    z, the output and the rule's error at the lap's last step.
    """

    states: Numbers
    counts: Ints
    last: Floats


class Engine:
    """One problem, ready to run. Python and the compiled loop give the same bits."""

    def __init__(self, problem: Problem) -> None:
        data, settings = problem.data, problem.settings
        self.problem, self.scaling = problem, Scaling(problem)
        self.can_compile = data.unit.learns and self.scaling.start.dtype != object
        self.must_compile = self.can_compile and data.epoch_work > _MOST_INTERPRETED
        self._driver = make_driver(settings.rule, data.unit.respond)
        self._key = self._driver, data.width if data.width <= _MOST_UNROLLED else 0
        decay = DECAY if settings.decay and "decay" in data.unit.uses else 0.0
        self._constants = data.unit.constants, decay, self.scaling.sum_scale

    @property
    def compiled(self) -> bool:
        """Whether the compiled loop is ready for this problem."""
        return self.can_compile and self._key in _compiled

    def compile(self) -> None:
        """Load numba and compile the loop. This blocks, and may be called from any thread."""
        if not self.can_compile or self.compiled:
            return

        def call(driver: Driver) -> None:
            self._run_compiled(driver, self.initial_state(), np.empty((0, 1), np.uint32), 0)

        with _compiling:
            if not self.compiled:
                parts = self.problem.data.unit.respond, self.problem.settings.rule.error
                _compiled[self._key] = compile_driver(self._driver, parts, call)

    def initial_state(self) -> Numbers:
        """The scaled starting weights, followed by an empty sum for a batch rule."""
        start = self.scaling.start
        return np.hstack([start, start * 0]) if self.problem.settings.rule.batch else start

    def visits(self, first: int, last: int) -> Ints:
        """Which training point is shown at each step after `first`, up to `last`."""
        settings = self.problem.settings
        return settings.order.visits(settings.seed, self.problem.data.size, first, last)

    def run(self, state: Numbers, laps: Ints, first: int) -> Laps:
        """Show each row of `laps` in turn, from this state after `first` steps."""
        if self.must_compile and laps.size:
            self.compile()
        record: Floats
        if not laps.size:
            trail, record = state[:, :0], np.empty(0)
        elif self.compiled:
            trail, record = self._run_compiled(_compiled[self._key], state, laps, first)
        else:
            trail, record = self._run_interpreted(state, laps, first)
        trail = trail.reshape(len(state), len(laps), state.shape[1]).swapaxes(0, 1)
        record = record.reshape(len(state), len(laps), RECORDED).swapaxes(0, 1)
        return Laps(trail, record[..., :2].astype(np.int64), record[..., 2:])

    @cached_property
    def _arrays(self) -> tuple[Numbers, Numbers, Any]:
        scaling, targets = self.scaling, np.ascontiguousarray(self.problem.data.train.targets)
        rates = tuple(scaling.rates.tolist()) if self._key[1] else scaling.rates
        return np.ascontiguousarray(scaling.train), targets, rates

    @cached_property
    def _lists(self) -> tuple[Any, Any, Any]:
        scaling, targets = self.scaling, self.problem.data.train.targets
        return scaling.train.tolist(), targets.tolist(), scaling.rates.tolist()

    def _run_compiled(
        self, drive: Driver, state: Numbers, laps: Ints, first: int
    ) -> tuple[Numbers, Floats]:
        (inputs, targets, rates), constants = self._arrays, self._constants
        trail = np.empty((len(state), len(laps) * state.shape[1]))
        record = np.empty((len(state), len(laps) * RECORDED))
        for k, w in enumerate(state.copy()):
            drive(inputs, targets[k], laps, first, w, rates, *constants, trail[k], record[k])
        return trail, record

    def _run_interpreted(self, state: Numbers, laps: Ints, first: int) -> tuple[Numbers, Floats]:
        (inputs, targets, rates), constants = self._lists, self._constants
        drive, shown = self._driver, laps.tolist()
        trail = [[0] * (len(laps) * len(w)) for w in state]
        record = [[0.0] * (len(laps) * RECORDED) for _ in state]
        for k, w in enumerate(state.tolist()):
            drive(inputs, targets[k], shown, first, w, rates, *constants, trail[k], record[k])
        return np.array(trail, dtype=state.dtype), np.array(record, dtype=np.float64)
