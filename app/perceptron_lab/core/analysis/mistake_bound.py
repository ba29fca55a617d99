"""The perceptron convergence theorem, worked out for the user's own points."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..cancelling import Check, carry_on
from ..experiment.options import MAX_WEIGHT
from ..numbers.arrays import Floats, distinct_rows
from ..numbers.decimals import exact
from ..numbers.least_distance import shortest
from ..rules.conventions import Bias
from ..training.problem import Problem
from .separability import signed_rows

# The barely feasible vector has this share of the room that a generous one needs.
BARELY = Fraction(1, 100)
_WIDEST = 36


@dataclass(frozen=True, eq=False)
class MistakeBound:
    """The theorem's promise: each mistake cuts ‖w − g‖² by `fall`, so `bound` is the most.

    Both vectors have the bias last. `room` is η R², the least y·z of a generous vector.
    """

    generous: Floats
    barely: Floats
    room: float
    fall: float
    bound: int


def _longest_squared(rows: Floats, check: Check) -> Fraction:
    scaled = rows / (np.abs(rows).max() or 1.0)
    lengths = np.einsum("ij,ij->i", scaled, scaled)
    close = np.abs(rows[lengths >= lengths.max() * (1 - 1e-12)])
    longest = Fraction(0)
    for row in close[distinct_rows(close)]:
        check()
        longest = max(longest, sum((exact(value) ** 2 for value in row.tolist()), Fraction(0)))
    return longest


def mistake_bound(problem: Problem, unit: int = 0, check: Check = carry_on) -> MistakeBound | None:
    """None where no generously feasible vector exists, or the theorem does not cover the rule."""
    if (
        not problem.settings.rule.convergence_theorem
        or not problem.data.size
        or problem.data.width > _WIDEST
    ):
        return None
    learned, start = problem.settings.bias is Bias.LEARNED, problem.start[unit]
    wanted = problem.data.train.wanted[unit]
    rows = signed_rows(
        problem.data.values[problem.data.train.rows], wanted, 1.0 if learned else None
    )
    room = problem.stride * _longest_squared(rows, check)
    bias = Fraction(0) if learned else start[-1]

    def with_room(least: Fraction) -> list[Fraction] | None:
        levels = least + bias, least - bias
        vector = shortest(rows, wanted.astype(np.int8), levels, check=check).vector
        return None if vector is None else [*vector] if learned else [*vector, bias]

    if not room or (generous := with_room(room)) is None or max(map(abs, generous)) > MAX_WEIGHT:
        return None
    barely = with_room(room * BARELY) if bias else [value * BARELY for value in generous]
    fall = problem.stride * room
    distance = sum((w - g) ** 2 for w, g in zip(start, generous, strict=True))
    vectors = (np.array(vector, dtype=np.float64) for vector in (generous, barely))
    return MistakeBound(
        next(vectors), next(vectors), float(room), float(fall), math.floor(distance / fall)
    )
