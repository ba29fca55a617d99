"""Facts about a run, each worked out when first asked for, in the background if it is slow."""

from collections.abc import Callable, Hashable
from time import perf_counter
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.companions import Average, Pocket, find_average, find_pocket
from ..core.curves import Curves, epoch_curves
from ..core.degrees import Degrees, sweep_degrees
from ..core.guarantee import Guarantee, guarantee
from ..core.path import Path, trace_path
from ..core.polygons import hull_corners
from ..core.problem import Problem
from ..core.run import Run
from ..core.settings import Settings
from ..core.training import finish
from ..core.verdict import Verdict, judge
from ..files.progress import Cancelled
from .worker import Worker

T = TypeVar("T")
Check: TypeAlias = Callable[[], None]

# How long a fact may hold up the window before it is handed to the worker.
_INLINE_SECONDS = 0.006


class Study:
    """One problem's facts. A fact that is not ready is None, and `ready` is called when it is.

    With no worker, everything is worked out on the spot. While a run is still growing, facts about
    an earlier part of it stand in.
    """

    def __init__(self, run: Run, worker: Worker | None = None, ready: Check = lambda: None) -> None:
        self.run = run
        self._worker, self._ready = worker, ready
        self._facts: dict[Hashable, tuple[object, Any]] = {}
        self._pending: set[Hashable] = set()
        self._abandoned = False

    @property
    def problem(self) -> Problem:
        """What is being run."""
        return self.run.problem

    def abandon(self) -> None:
        """Let work in the background give way to a newer problem."""
        self._abandoned = True

    def is_pending(self, *key: Hashable) -> bool:
        """Whether this fact is being worked out now."""
        return key in self._pending

    def _check(self) -> None:
        if self._abandoned:
            raise Cancelled

    def _fact(
        self, key: tuple[Hashable, ...], basis: object, small: bool, work: Callable[[Check], T]
    ) -> T | None:
        known, stored = self._facts.get(key, (None, None))
        value = cast("T | None", stored)
        if known is basis or key in self._pending:
            return value
        deadline = perf_counter() + _INLINE_SECONDS

        def hurry() -> None:
            if self._worker and perf_counter() > deadline:
                raise Cancelled

        def job() -> T:
            self._check()
            return work(self._check)

        def done(found: T) -> None:
            self._facts[key] = basis, found
            self._pending.discard(key)
            if not self._abandoned:
                self._ready()

        if small or not self._worker:
            try:
                self._facts[key] = basis, (found := work(hurry))
            except Cancelled:
                pass
            else:
                return found
        assert self._worker is not None
        self._pending.add(key)
        self._worker.submit_soon(job, done)
        return value

    @property
    def _small(self) -> bool:
        return self.problem.size <= 5000 and self.problem.width <= 5

    @property
    def _short(self) -> bool:
        problem = self.problem
        return (
            self.run.steps * problem.width * problem.units <= 2_000_000 and problem.size <= 50_000
        )

    def verdict(self, unit: int) -> Verdict | None:
        """Whether a line exists. Fitting values has no verdict."""
        problem = self.problem
        if problem.fitting:
            return None
        return self._fact(("verdict", unit), problem, self._small, lambda _: judge(problem, unit))

    def guarantee(self, unit: int) -> Guarantee | None:
        """The convergence theorem's promise, if it makes one."""
        problem = self.problem
        return self._fact(
            ("guarantee", unit), problem, self._small, lambda _: guarantee(problem, unit)
        )

    def hulls(self, unit: int) -> list[Ints] | None:
        """For two inputs: the rows at the corners of the hull of class 0, and of class 1."""
        problem = self.problem

        def work(_check: Check) -> list[Ints]:
            sides = (
                problem.train.rows[problem.train.wanted[unit] == side] for side in (False, True)
            )
            return [rows[hull_corners(problem.values[rows])] for rows in sides]

        return self._fact(("hulls", unit), problem, self._small, work)

    def binding_rows(self, unit: int) -> Ints | None:
        """Training points that between them decide which weights get every point right."""
        if self.problem.size <= 2000:
            return self.problem.train.rows
        hulls = self.hulls(unit) if self.problem.width == 3 else None
        return None if hulls is None else np.concatenate(hulls)

    def curves(self) -> Curves | None:
        """The scores after each epoch."""
        run = self.run
        return self._fact(("curves",), run, self._short, lambda _: epoch_curves(run))

    def path(self, unit: int) -> Path:
        """The way that a unit's weights went."""
        run = self.run
        if self._facts.get(("path", unit), (None,))[0] is not run:
            self._facts["path", unit] = run, trace_path(run, unit)
        found: Path = self._facts["path", unit][1]
        return found

    def framed_path(self, unit: int) -> Floats:
        """The weights that a picture should hold: all, or the first few if the run diverged."""
        return self.path(unit).weights[: 4 if self.run.status == "diverged" else None]

    def pocket(self) -> Pocket | None:
        """The best weights so far, at every step."""
        run = self.run
        return self._fact(("pocket",), run, run.steps < 5000, lambda check: find_pocket(run, check))

    def average(self) -> Average | None:
        """The averaged weights, at every step."""
        run = self.run
        return self._fact(
            ("average",), run, run.steps < 5000, lambda check: find_average(run, check)
        )

    def degrees(self) -> Degrees | None:
        """The errors at each degree of polynomial."""
        problem = self.problem
        small = problem.size <= 200 and problem.fitting
        return self._fact(("degrees",), problem, small, lambda check: sweep_degrees(problem, check))

    def other(self, settings: Settings) -> "Study | None":
        """The run of other settings on the same points."""

        def work(check: Check) -> Study:
            return Study(
                finish(Problem(self.problem.points, settings), check), self._worker, self._ready
            )

        return self._fact(("other", settings), self.problem, self._small, work)
