"""Whole-number arithmetic, so that a run equals the one on paper, ties included.

Inputs, start and rate are multiplied by their common denominators. The rule then adds and
multiplies whole numbers, which doubles hold exactly below 2⁵³. Where a hand-sized exercise could
outgrow that, the same loop runs on Python's integers.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..numbers.arrays import CHUNK, Floats, Numbers

_EXACT_IN_DOUBLES = 2**53
_LARGEST_SCALE = 10**40


@dataclass(frozen=True, eq=False)
class Loop:
    """The start, (units, width), and each weight's rate, as the rule's loop takes them."""

    start: Numbers
    rates: Numbers
    weight_scale: int
    exact: bool


def scaled_inputs(features: Floats, scale: int) -> Floats:
    """(n, width) rows that end in the constant; values with few enough decimals become whole."""
    rows = np.empty((len(features), features.shape[1] + 1))
    rows[:, -1] = scale
    for first in range(0, len(features), CHUNK):
        part = features[first : first + CHUNK]
        raw = part * scale
        whole = np.rint(raw)
        rows[first : first + CHUNK, :-1] = np.where(whole / scale == part, whole, raw)
    return rows


def unscaled(values: Numbers, scale: int) -> Floats:
    """The nearest doubles to values / scale."""
    quotients = values / (scale if values.dtype == object else float(scale))
    return np.asarray(quotients, dtype=np.float64) + 0.0


def plain_loop(start: list[list[Fraction]], rates: list[Fraction]) -> Loop:
    """Ordinary floating point."""
    return Loop(np.array(start, dtype=np.float64), np.array(rates, dtype=np.float64), 1, False)


def whole_loop(
    start: list[list[Fraction]],
    rates: list[Fraction],
    inputs: Floats,
    scale: int,
    steps: int,
    small: bool,
) -> Loop:
    """For `inputs` that were multiplied by `scale`, and a run of at most `steps`."""
    per_input = [rate / scale for rate in rates]
    common = math.lcm(*(value.denominator for row in [*start, per_input] for value in row))
    if common > _LARGEST_SCALE:
        return plain_loop(start, per_input)
    weights = [[int(value * common) for value in row] for row in start]
    pulls = [int(rate * common) for rate in per_input]
    # A mistake adds at most η²R² to ‖w‖², and 2η|b| more if the bias is fixed.
    reach = int(max(inputs.max(initial=1), -inputs.min(initial=0))) * (math.isqrt(len(rates)) + 1)
    begin = max(sum(map(abs, row)) for row in weights)
    growth = (pulls[0] * reach) ** 2 + (0 if pulls[-1] else 2 * pulls[0] * begin * scale)
    fits = (begin + math.isqrt(steps * growth) + 1) * reach < _EXACT_IN_DOUBLES
    kind = object if small and not fits else np.float64
    return Loop(np.array(weights, dtype=kind), np.array(pulls, dtype=kind), common, fits or small)
