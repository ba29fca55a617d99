"""Whole-number arithmetic, so that a run equals the one on paper, ties included.

Inputs, start and rate are multiplied by their common denominators. The driver then adds and
multiplies whole numbers, which doubles hold exactly below 2⁵³. Where a hand-sized exercise could
outgrow that, the same loop runs on Python's integers.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..caching import cached_property
from ..numbers.arrays import Floats, Ints, Mask, Numbers, largest_sizes, pieces
from ..numbers.decimals import places
from .dataset import Dataset, Sample
from .problem import Problem

# Up to this many points with three decimals, a run is exact whatever the rate and start.
HAND_SIZED = 2000
_EXACT_IN_DOUBLES = 2**53
_LARGEST_SCALE = 10**40
# With more weights than this, a matrix product is the quicker way to weigh many points.
_NARROW = 3


@dataclass(frozen=True, eq=False)
class Part:
    """Few enough points for their sums to stay in the processor's cache, with scaled `inputs`."""

    sample: Sample
    inputs: Numbers

    @cached_property
    def columns(self) -> Numbers:
        """The inputs as (width, n), which is quicker to sum."""
        return np.ascontiguousarray(self.inputs.T)


def _scaled_inputs(values: Floats, scale: int) -> Floats:
    """(n, width) rows that end in the constant; values with few enough decimals become whole."""
    rows = np.empty((len(values), values.shape[1] + 1))
    rows[:, -1] = scale
    for part in pieces(len(values)):
        whole = np.rint(raw := values[part] * scale)
        rows[part, :-1] = np.where(whole / scale == values[part], whole, raw)
    return rows


def _decimals(data: Dataset) -> int | None:
    """The decimals to allow for. In a hand-sized exercise, test and “?” points are exact too."""
    own = places(data.train.values)
    if own is None or not data.size < len(data.points) <= HAND_SIZED:
        return own
    typed = places(data.inputs)
    return own if typed is None or typed > 3 else max(own, places(data.values) or 0)


def _unscaled(values: Numbers, scale: float) -> Floats:
    quotients = values / (scale if values.dtype == object else float(scale))
    return np.asarray(quotients, dtype=np.float64) + 0.0


class Scaling:
    """One problem's `start`, `rates` and inputs as the driver takes them, and the way back.

    Weights are multiplied by `weight_scale`, and sums come out multiplied by `sum_scale`.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem, data = problem, problem.data
        decimals = None if data.unit.linear else _decimals(data)
        self._input_scale = scale = 10 ** (decimals or 0)
        self._inputs = _scaled_inputs(data.values, scale) if decimals else data.everyone.inputs
        self._sizes = largest_sizes(self._inputs)
        self.train = data.training_rows(self._inputs) if decimals else data.train.inputs
        rates = [problem.stride * (j < data.free) / scale for j in range(data.width)]
        common = math.lcm(*(value.denominator for row in [*problem.start, rates] for value in row))
        self.start: Numbers = np.array(problem.start, dtype=np.float64)
        self.rates: Numbers = np.array(rates, dtype=np.float64)
        self.weight_scale, self.exact = 1, False
        if decimals is not None and common <= _LARGEST_SCALE:
            start = [[int(value * common) for value in row] for row in problem.start]
            self._use_whole_numbers(start, [int(rate * common) for rate in rates])
            self.weight_scale = common
        self.sum_scale: float = self.weight_scale * scale
        if self.start.dtype != object:
            self.sum_scale = float(self.sum_scale)
        self._parts: dict[Sample, list[Part]] = {}

    def _use_whole_numbers(self, start: list[list[int]], rates: list[int]) -> None:
        problem, data, rows = self.problem, self.problem.data, self.train
        reach = int(max(rows.max(initial=1), -rows.min(initial=0))) * (math.isqrt(len(rates)) + 1)
        begin, steps = max(sum(map(abs, row)) for row in start), data.size * problem.epoch_limit
        growth = steps * rates[0] * reach
        if problem.settings.rule.convergence_theorem or not data.unit.learns:
            # A mistake adds at most η²R² to ‖w‖², and 2η|b| more if the bias is fixed.
            fixed = 0 if rates[-1] else 2 * rates[0] * begin * self._input_scale
            growth = math.isqrt(steps * ((rates[0] * reach) ** 2 + fixed))
        fits = (begin + growth + 1) * reach < _EXACT_IN_DOUBLES
        small = len(data.points) <= HAND_SIZED
        small = small and (places(data.training_rows(data.inputs)) or 0) <= 3
        kind = object if small and not fits else np.float64
        self.start, self.rates = np.array(start, dtype=kind), np.array(rates, dtype=kind)
        self.exact = fits or small
        if kind is object:
            integers = np.frompyfunc(lambda value: int(value) if value % 1 == 0 else value, 1, 1)
            self._inputs, self.train = integers(self._inputs), integers(rows)

    def real(self, weights: Numbers) -> Floats:
        """Scaled weights as the nearest doubles in the user's units."""
        return _unscaled(weights, self.weight_scale)

    def real_sums(self, sums: Numbers) -> Floats:
        """The same for values of z."""
        return _unscaled(sums, self.sum_scale)

    def part(self, sample: Sample) -> Part:
        """A few points, ready to be weighed."""
        return Part(sample, self._inputs[sample.rows])

    def parts(self, sample: Sample) -> list[Part]:
        """All the points, or the training or test points, ready to be weighed."""
        if sample not in self._parts:
            data = self.problem.data
            known = {data.train: self.train, data.everyone: self._inputs}
            inputs = known[sample] if sample in known else self._inputs[sample.rows]
            spans = pieces(max(len(sample), 1))
            self._parts[sample] = [Part(sample.part(rows), inputs[rows]) for rows in spans]
        return self._parts[sample]

    def sums(self, weights: Numbers, part: Part) -> Numbers:
        """Scaled z for (…, units, width) scaled weights, as (…, units, n).

        A point must be marked wrong exactly when the driver would find it so. A matrix product
        adds the terms in another order, so any sum that its rounding could decide is made again.
        """
        width = weights.shape[-1]
        if width <= _NARROW or weights.dtype == object:
            return self._sums_in_order(weights, part.columns)
        z: Numbers = weights.reshape(-1, width) @ part.inputs.T
        z = z.reshape(*weights.shape[:-1], len(part.inputs))
        doubt = 1e-13 * (np.abs(weights) @ self._sizes)[..., None]
        for level in self.problem.data.unit.levels:
            near = np.abs(z - level * self.sum_scale if level else z) <= doubt
            if (near := near & (doubt > 0)).any():
                rows = np.flatnonzero(near.any(axis=tuple(range(near.ndim - 1))))
                z[..., rows] = self._sums_in_order(weights, part.inputs[rows].T)
        return z

    def _sums_in_order(self, weights: Numbers, columns: Numbers) -> Numbers:
        z: Numbers = weights[..., 0, None] * columns[0]
        for j in range(1, len(columns) - 1):
            z += weights[..., j, None] * columns[j]
        z += weights[..., -1, None] * self._input_scale
        return z

    def fires(self, sums: Numbers, wanted: Mask) -> Mask:
        """Whether each unit gives class 1 at these scaled sums."""
        unit = self.problem.data.unit
        # Scaling cannot change which side of 0 a sum is on.
        unchanged = self.sum_scale == 1 or not any(unit.levels)
        return unit.fires(sums if unchanged else self.real_sums(sums), wanted)

    def answers(self, sums: Numbers, sample: Sample) -> Ints:
        """The class given to each point. Among several units, the largest z decides."""
        if sums.shape[-2] == 1:
            return self.fires(sums, sample.wanted)[..., 0, :].view(np.int8)
        # This is argmax, which numpy does several times more slowly along such a short axis.
        best = sums[..., 0, :]
        winner = np.zeros(best.shape, dtype=np.int8)
        for unit in range(1, sums.shape[-2]):
            winner = np.maximum(winner, (sums[..., unit, :] > best).view(np.int8) * np.int8(unit))
            best = np.maximum(best, sums[..., unit, :])
        return winner
