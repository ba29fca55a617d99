"""What the rest of the program needs to know about a learning rule."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias

from ..numbers.arrays import Ints, Mask, Numbers
from ..wording.arithmetic import Beat, Working

if TYPE_CHECKING:
    from ..training.problem import Problem

# A list when Python runs a rule, and an array when numba has compiled it.
Rows: TypeAlias = Any

# learn(inputs, targets, laps, first, w, rates, constants, trail, mistakes) trains one unit.
#
# Each row of `laps` lists points to show, and never spans two epochs; `first` counts the steps
# taken before. `w` is changed in place. After each lap, `w` is copied to that row of `trail` and
# the lap's mistakes to `mistakes`. Long laps thus give checkpoints, and laps of one point replay
# every step. `rates` has one entry a weight, which is 0 for a bias that does not learn.
Learn: TypeAlias = Callable[[Rows, Rows, Rows, int, Rows, Rows, Rows, Rows, Rows], None]


def _no_mistakes(_before: Numbers, _after: Numbers, mistakes: Ints) -> Mask:
    clean: Mask = mistakes == 0
    return clean


@dataclass(frozen=True)
class Rule:
    """One row of the table of rules."""

    title: str
    # None for a unit that is set by hand.
    learn: Learn | None
    # Whether each sum outputs class 1, given whether its target is class 1.
    fires: Callable[[Problem, Numbers, Mask], Mask]
    explain: Callable[[Working], tuple[Beat, ...]]
    # What follows the weighing, in general terms.
    outline: tuple[Beat, ...]
    # The settings that have a bearing on this rule, beyond those that always do.
    uses: frozenset[str]
    # The values of z at which the output changes: class 1 lies above the first, below the second.
    levels: Callable[[Problem], tuple[float, ...]] = lambda _problem: (0.0,)
    constants: Callable[[Problem], tuple[float, ...]] = lambda _problem: ()
    default_rate: Callable[[Problem], Fraction] = lambda _problem: Fraction(1, 10)
    # Which epochs end at rest, from their (epochs, units, width) weights and their mistakes.
    settled: Callable[[Numbers, Numbers, Ints], Mask] = _no_mistakes
    # How many updates were made, from the counts of mistakes, steps and whole epochs.
    updates: Callable[[int, int, int], int] = lambda mistakes, _steps, _epochs: mistakes
    # Whether the output is the sum itself, so that there is an error surface to descend.
    continuous: bool = False
    # Whether an epoch's changes are summed, in a second vector behind `w`, and made at its end.
    batch: bool = False

    @property
    def vectors(self) -> int:
        """How many vectors `w` holds."""
        return 1 + self.batch
