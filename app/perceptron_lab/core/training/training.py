"""Making a run, a little at a time, and deciding when it ends."""

import numpy as np

from ..cancelling import Check, carry_on
from ..experiment.options import MAX_WEIGHT
from ..experiment.points import Points
from ..experiment.settings import Settings
from ..numbers.arrays import Ints, Numbers
from ..rules.orders import visits
from .descent import STEADY_EPOCHS
from .engine import Engine
from .problem import Problem
from .run import Run, Status

# The most steps between two checkpoints.
BLOCK = 4096
# Multiplications in one call of `advance`: a millisecond or two either way.
_COMPILED_WORK, _INTERPRETED_WORK = 1_500_000, 6_000
# A command interprets for about as long as numba would take to load, then loads it.
_PATIENCE = 1_200_000
# A continuous rule has diverged when a weight is this many times any that would make sense.
_RUNAWAY = 1e6


class Training:
    """Call `advance` until `done`. `run` gives what there is so far."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.engine = Engine(problem)
        self.steps = 0
        self.status: Status = "running" if problem.size and problem.rule.learn else "idle"
        state = self.engine.initial_state()
        self._marks: list[Ints] = [np.zeros(1, dtype=np.int64)]
        self._states: list[Numbers] = [state[None]]
        self._made: list[Ints] = [np.zeros((1, problem.units), dtype=np.int64)]
        self._last_epoch = (state, 0)
        self._repeats = 0
        settings = problem.settings
        cycles = (
            settings.epochs is None and settings.order == "listed" and not problem.rule.continuous
        )
        self._seen = {tuple(state.ravel().tolist()): 0} if cycles else None

    @property
    def done(self) -> bool:
        """Whether the run has ended."""
        return self.status != "running"

    @property
    def work(self) -> int:
        """The multiplications made so far."""
        return self.steps * self.problem.width * self.problem.units

    def run(self) -> Run:
        """The run up to now."""
        for parts in (self._marks, self._states, self._made):
            parts[:] = [np.concatenate(parts)]
        return Run(
            self.engine, self._marks[0], self._states[0], self._made[0], self.status, self._repeats
        )

    def stop(self) -> None:
        """End the run where it is, as if the limit had been reached."""
        self.status = "limit"

    def _next_laps(self) -> tuple[int, int]:
        """How many laps to run next, and the steps in each."""
        size = self.problem.size
        quick = self.engine.compiled or self.engine.must_compile
        work = _COMPILED_WORK if quick else _INTERPRETED_WORK
        budget = work // (self.problem.width * self.problem.units)
        epochs, into = divmod(self.steps, size)
        if size > BLOCK:
            length = min(BLOCK, size - into)
            return max(min(size - into, budget) // length, 1), length
        # Laps past the end of the run are wasted, so the batches start small.
        wanted = max(epochs // 2, 4, budget // size // 64)
        return max(min(wanted, budget // size, 2000, self.problem.epoch_limit - epochs), 1), size

    def advance(self) -> None:
        """Train for a millisecond or two."""
        count, length = self._next_laps()
        laps = visits(self.problem, self.steps, self.steps + count * length).reshape(count, length)
        states, mistakes = self.engine.run(self._states[-1][-1], laps, self.steps)
        marks = self.steps + length * np.arange(1, count + 1)
        made = self._made[-1][-1] + mistakes.cumsum(axis=0)
        sane = self._sane(states)
        keep = self._judge(marks[:sane], states[:sane], made[:sane])
        self._store(marks[:keep], states[:keep], made[:keep])
        if self.done:
            return
        if sane < count:
            self._diverge(laps[sane])
        elif self.steps == self.problem.epoch_limit * self.problem.size:
            self.status = self._status_at_limit()

    def _store(self, marks: Ints, states: Numbers, made: Ints) -> None:
        if len(marks):
            self._marks.append(marks)
            self._states.append(states)
            self._made.append(made)
            self.steps = int(marks[-1])

    def _sane(self, states: Numbers) -> int:
        """How many of these states come before the weights run away."""
        if not self.problem.rule.continuous:
            return len(states)
        bowl = self.problem.bowl
        ceiling = _RUNAWAY * max(np.abs(bowl.start).max(), np.abs(bowl.minimum).max(), 1.0)
        if self.problem.descent.is_safe(float(self.problem.rate)):
            ceiling = max(ceiling, MAX_WEIGHT)
        within = np.abs(states[..., : self.problem.width]).max(axis=(1, 2)) <= ceiling
        within &= np.isfinite(states).all(axis=(1, 2))
        return len(states) if within.all() else int(within.argmin())

    def _diverge(self, lap: Ints) -> None:
        states, mistakes = self.engine.run(self._states[-1][-1], lap.reshape(-1, 1), self.steps)
        if good := self._sane(states):
            made = self._made[-1][-1] + mistakes[:good].sum(axis=0)
            self._store(np.array([self.steps + good]), states[good - 1 : good], made[None])
        self.status = "diverged"

    def _status_at_limit(self) -> Status:
        problem = self.problem
        if not problem.rule.continuous:
            return "limit"
        run = self.run()
        weights = run.states[..., : problem.width]
        latest = weights[run.epoch_marks[-STEADY_EPOCHS - 1 :]]
        halfway = weights[run.epoch_marks[run.epochs // 2]]
        return problem.descent.outcome(float(problem.rate), latest, halfway, run.epochs)

    def _judge(self, marks: Ints, states: Numbers, made: Ints) -> int:
        """Set the status if one of these checkpoints ends the run; return how many to keep."""
        ends = np.flatnonzero(marks % self.problem.size == 0)
        if not len(ends):
            return len(marks)
        previous, total = self._last_epoch
        after, totals = states[ends], made[ends].sum(axis=1)
        before = np.concatenate([previous[None], after[:-1]])
        settled = self.problem.rule.settled(before, after, totals - np.append(total, totals[:-1]))
        self._last_epoch = (after[-1], int(totals[-1]))
        stop = len(ends)
        solved = settled
        if self.problem.rule.continuous and settled.any():
            # Small steps prove nothing: the run may be crawling, and then it goes on.
            descent, weights = self.problem.descent, after[..., : self.problem.width]
            epochs, solved = marks[ends] // self.problem.size, descent.close(weights)
            settled &= solved | descent.circles(float(self.problem.rate), weights, epochs)
        for k in np.flatnonzero(settled).tolist():
            if self._holds_for_every_point(after[k], int(marks[ends[k]])):
                stop, self.status = k, "converged" if solved[k] else "circling"
                break
        if self._seen is not None:
            first = int(marks[ends[0]]) // self.problem.size
            for k, end in enumerate(map(tuple, after.reshape(len(ends), -1)[:stop].tolist())):
                if (earlier := self._seen.setdefault(end, first + k)) != first + k:
                    stop, self.status, self._repeats = k, "cycling", earlier
                    break
        return int(ends[stop]) + 1 if self.done else len(marks)

    def _holds_for_every_point(self, state: Numbers, steps: int) -> bool:
        """A quiet epoch of random draws may simply have missed the hard points."""
        if self.problem.settings.order != "random":
            return True
        everyone = np.arange(self.problem.size, dtype=np.uint32)[None]
        after, mistakes = self.engine.run(state, everyone, steps)
        return bool(self.problem.rule.settled(state[None], after, mistakes.sum(axis=1))[0])


def finish(problem: Problem, check: Check = carry_on) -> Run:
    """The whole run. `check` is called as it goes and may raise, to give up."""
    training = Training(problem)
    while not training.done:
        check()
        if training.work > _PATIENCE:
            training.engine.compile()
        training.advance()
    return training.run()


def train(points: Points, settings: Settings) -> Run:
    """The whole run of these settings on these points."""
    return finish(Problem(points, settings))
