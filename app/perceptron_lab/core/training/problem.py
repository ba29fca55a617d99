"""Points and settings, made ready for a rule; and how any weights answer on those points."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from ..caching import cached_property
from ..experiment.points import UNLABELLED, Points
from ..experiment.settings import AUTO_EPOCHS, MAX_EPOCHS, SPLIT_STREAM, Settings
from ..numbers.arrays import CHUNK, Floats, Ints, Mask, Numbers, pieces
from ..numbers.decimals import places
from ..rules import RULES
from ..wording.arithmetic import weight_names
from .descent import Descent
from .error_surface import ErrorSurface
from .features import Features, make_features, standardised
from .start import Start, read_start, scaled_to_suit, standardised_start
from .whole_numbers import Loop, plain_loop, scaled_inputs, unscaled, whole_loop

# Up to this many points with three decimals, a run is exact whatever the rate and start.
HAND_SIZED = 2000
# A run stops early rather than keep more checkpointed numbers than this.
_MOST_STORED = 30_000_000
# With more weights than this, a matrix product is the quicker way to weigh many points.
_NARROW = 3


@dataclass(frozen=True, eq=False)
class Sample:
    """Some of the points as the rule sees them.

    `rows` are their places in the list. `inputs` is (n, width), scaled, and ends in the constant.
    `targets` is (units, n): 0 or 1 for a threshold unit, or the value to output for a linear one.
    """

    rows: Ints
    inputs: Numbers
    labels: Ints
    targets: Numbers

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def columns(self) -> Numbers:
        """The inputs as (width, n), which is quicker to sum."""
        return np.ascontiguousarray(self.inputs.T)

    @cached_property
    def wanted(self) -> Mask:
        """Whether each unit should fire for each point."""
        return self.targets > 0

    def part(self, chosen: Ints | slice) -> Sample:
        """Some of these points."""
        return Sample(
            self.rows[chosen], self.inputs[chosen], self.labels[chosen], self.targets[:, chosen]
        )


def _test_mask(points: Points, settings: Settings) -> Mask:
    held: Mask = points.held_out & (points.labels != UNLABELLED)
    if settings.test_percent:
        free = np.flatnonzero(~held & (points.labels != UNLABELLED))
        # Each point keeps its draw when more are added, so placing one barely changes the split.
        draws = np.random.default_rng([settings.seed, SPLIT_STREAM]).random(len(points))[free]
        count = min(round(len(free) * settings.test_percent / 100), max(len(free) - 1, 0))
        held[free[np.argsort(draws)[:count]]] = True
    return held


class Problem:
    """Any points with any settings make a problem; nothing here refuses.

    Weights are (units, width) with the bias last. Methods take them in the loop's units, which
    `real` turns into the unit's own. A problem is `rescaled` when the automatic rate needed the
    inputs standardised. The user did not ask for that, so the start is still given, and the weights
    are still `reported`, for the inputs as they were.
    """

    def __init__(self, points: Points, settings: Settings) -> None:
        self.points: Points = points
        self.settings: Settings = settings
        self.rule = RULES[settings.rule]
        self.fitting = settings.fitting and points.columns > 1
        self.inputs = points.coordinates[:, :-1] if self.fitting else points.coordinates
        several = len(points.classes) > 2 and self.rule.learn is not None and not self.fitting
        self.unit_classes = tuple(range(len(points.classes))) if several else (1,)
        self.units = len(self.unit_classes)
        self.tested = _test_mask(points, settings)
        self.trained = ~self.tested & (points.labels != UNLABELLED)
        self._chosen = slice(None) if self.trained.all() else np.flatnonzero(self.trained)
        self.size = int(np.count_nonzero(self.trained))
        self.features = make_features(self.inputs[self._chosen], settings)
        self.width: int = len(self.features.names) + 1
        self.rescaled = False
        automatic = self.rule.continuous and settings.rate is None and self.size > 0
        if automatic and not settings.standardise and (better := self._better_scaled()):
            self.features, self.rescaled = better, True
        self.values = self.features.apply(self.inputs)
        self._places = None if self.rule.continuous else places(self.values[self._chosen])
        self.input_scale: int = 10 ** (self._places or 0)
        self._scaled = scaled_inputs(self.values, self.input_scale)
        epochs = settings.epochs or (self.descent.plan.epochs if automatic else AUTO_EPOCHS)
        stored = self.units * self.width * self.rule.vectors * (1 + self.size // 4096)
        self.most_epochs = min(max(_MOST_STORED // stored, 1), MAX_EPOCHS)
        self.epoch_limit = min(epochs, self.most_epochs)

    def _better_scaled(self) -> Features | None:
        """The features standardised, if the delta rule needs that and gains by it."""
        inputs, targets = self.inputs[self._chosen], self._targets[:, self._chosen]

        def descent(features: Features) -> Descent:
            start = np.array(self._unit_start(features.to_plain), dtype=np.float64)
            bowl = ErrorSurface(scaled_inputs(features.apply(inputs), 1), targets, start, self.free)
            return self._descent(bowl)

        if (plain := descent(self.features).plan).converges and plain.epochs == AUTO_EPOCHS:
            return None
        features = standardised(self.features, inputs, self.settings)
        better = descent(features).plan
        sooner = better.converges and better.epochs < plain.epochs
        return features if sooner or better.miss < plain.miss / 2 else None

    def _given_start(self, to_plain: Floats | None) -> Start:
        start = read_start(self.settings, self.units, self.width)
        if to_plain is None or self.settings.start != "random":
            return start
        return scaled_to_suit(start, to_plain)

    def _unit_start(self, to_plain: Floats | None) -> Start:
        start = self._given_start(to_plain)
        return start if to_plain is None else standardised_start(start, to_plain)

    @cached_property
    def given_start(self) -> Start:
        """The exact starting weights, as the user would type them."""
        return self._given_start(self.features.to_plain if self.rescaled else None)

    @cached_property
    def start(self) -> Start:
        """The exact starting weights, for the inputs that the unit is fed."""
        return self._unit_start(self.features.to_plain if self.rescaled else None)

    def takes_start(self, start: tuple[Fraction, ...] | str) -> bool:
        """Whether a typed start is the right length: for one unit, or for all of them."""
        lengths = {self.width, self.width * self.units, self.width - (self.settings.bias == "none")}
        return isinstance(start, str) or len(start) in lengths

    @cached_property
    def rate(self) -> Fraction:
        """η, as typed or as the rule chooses it."""
        return self.settings.rate or self.rule.default_rate(self)

    @property
    def stride(self) -> Fraction:
        """The multiple of x that one unit of error adds to the weights."""
        doubled = self.settings.targets == "plus-minus" and not self.rule.continuous
        return self.rate * (2 if doubled else 1)

    @property
    def unit_names(self) -> list[str]:
        """The names of the unit's own weights. A prime tells them from the `reported` ones."""
        names = weight_names(self.width, self.settings)
        return [f"{name}′" for name in names] if self.rescaled else names

    @property
    def split_points(self) -> Points:
        """The points, with those that the test share holds out marked as test points."""
        return replace(self.points, held_out=self.points.held_out | self.tested)

    @property
    def epoch_work(self) -> int:
        """The multiplications that it takes to weigh every training point once."""
        return self.size * self.width * self.units

    @property
    def free(self) -> int:
        """How many weights learn: all, or all but the bias."""
        return self.width - (self.settings.bias != "learned")

    @cached_property
    def loop(self) -> Loop:
        """The start and the rates in the loop's units."""
        rates = [self.stride * (j < self.free) for j in range(self.width)]
        if self._places is None:
            return plain_loop(self.start, rates)
        small = len(self.points) <= HAND_SIZED and (places(self.inputs[self._chosen]) or 0) <= 3
        steps = self.size * self.epoch_limit
        return whole_loop(
            self.start, rates, self._scaled[self._chosen], self.input_scale, steps, small
        )

    @cached_property
    def _targets(self) -> Numbers:
        if self.fitting:
            return np.array([self.points.coordinates[:, -1]])
        wanted = self.points.labels == np.array(self.unit_classes, dtype=np.int8)[:, None]
        if self.rule.continuous:
            return np.where(wanted, 1.0, float(self.settings.low_target))
        return np.asarray(wanted.astype(np.uint8))

    @cached_property
    def everyone(self) -> Sample:
        """Every point, whether trained on, tested on or unlabelled."""
        labels, inputs = self.points.labels, self._scaled
        if not self.rule.continuous and self.loop.start.dtype == object:
            inputs = np.frompyfunc(lambda value: int(value) if value % 1 == 0 else value, 1, 1)(
                inputs
            )
        return Sample(np.arange(len(labels)), inputs, labels, self._targets)

    @cached_property
    def parts(self) -> list[Sample]:
        """Every point, in parts whose sums stay in the processor's cache."""
        return [self.everyone.part(rows) for rows in pieces(max(len(self.points), 1))]

    @cached_property
    def train(self) -> Sample:
        """The points that the unit learns from."""
        return self.everyone if self.size == len(self.points) else self.everyone.part(self._chosen)

    @cached_property
    def test(self) -> Sample:
        """The points that are held out."""
        return self.everyone.part(np.flatnonzero(self.tested))

    @cached_property
    def bowl(self) -> ErrorSurface:
        """The error surface, for a continuous rule."""
        start = np.array(self.start, dtype=np.float64)
        return ErrorSurface(self.train.inputs, self.train.targets, start, self.free)

    def _descent(self, bowl: ErrorSurface) -> Descent:
        settings = self.settings
        return Descent(bowl, self.rule.batch, settings.order, settings.decay, AUTO_EPOCHS)

    @cached_property
    def descent(self) -> Descent:
        """How a continuous rule goes down that surface."""
        return self._descent(self.bowl)

    @cached_property
    def _sizes(self) -> Floats:
        """The greatest size of each input, in the loop's units."""
        rows = self._scaled
        if self.width <= _NARROW:
            # Along the first axis of a narrow array, numpy is ten times slower.
            return np.array([np.abs(column).max(initial=0) for column in rows.T])
        return np.asarray(np.maximum(rows.max(axis=0, initial=0), -rows.min(axis=0, initial=0)))

    @cached_property
    def reach(self) -> Floats:
        """A bound on the size of each input without standardising, and then the constant 1."""
        sizes = np.append(self._sizes[:-1] / self.input_scale, 1.0)
        if (to_plain := self.features.to_plain) is not None:
            sizes[:-1] = (sizes[:-1] + np.abs(to_plain[-1, :-1])) / to_plain.diagonal()[:-1]
        return sizes

    @cached_property
    def radius(self) -> float:
        """The greatest distance of any point's inputs from their mean."""
        centre, longest = self.points.centre[: self.inputs.shape[1]], 0.0
        for part in pieces(len(self.inputs), CHUNK // len(centre)):
            away = self.inputs[part] - centre
            size = np.abs(away).max() or 1.0
            longest = max(longest, size * np.square(away / size).sum(axis=1).max() ** 0.5)
        return longest

    @cached_property
    def target_range(self) -> float:
        """How far apart the values to fit lie, or their size if they are all the same."""
        targets = self.train.targets
        return float(np.ptp(targets) or np.abs(targets).max()) if self.size else np.inf

    def reported(self, weights: Floats) -> Floats:
        """The unit's (…, width) real weights, in the units in which the start is given."""
        to_plain = self.features.to_plain
        return weights @ to_plain.T if self.rescaled and to_plain is not None else weights

    def real(self, weights: Numbers) -> Floats:
        """Weights without the loop's whole-number scaling."""
        return unscaled(weights, self.loop.weight_scale)

    def real_sums(self, sums: Numbers) -> Floats:
        """Values of z in the user's units."""
        return unscaled(sums, self.loop.weight_scale * self.input_scale)

    def on_coordinates(self, weights: Floats) -> Floats:
        """One unit's real weights as a function of the points' own coordinates, constant last.

        The features must be affine. In a fit the function is ŷ minus the target.
        """
        assert self.features.to_inputs is not None
        own = self.features.to_inputs @ weights
        return np.insert(own, -1, -1) if self.fitting else own

    def sums(self, weights: Numbers, sample: Sample) -> Numbers:
        """z for (…, units, width) weights, as (…, units, n).

        A point must be marked wrong exactly when the loop would find it so. A matrix product adds
        the terms in another order, so any sum that its rounding could decide is made again.
        """
        if self.width <= _NARROW or weights.dtype == object:
            return self._sums_in_order(weights, sample.columns)
        z: Numbers = (weights.reshape(-1, self.width) @ sample.inputs.T).reshape(
            *weights.shape[:-1], len(sample)
        )
        doubt = 1e-13 * (np.abs(weights) @ self._sizes)[..., None]
        scale = float(self.loop.weight_scale * self.input_scale)
        for level in self.rule.levels(self):
            near = np.abs(z - level * scale if level else z) <= doubt
            if (near := near & (doubt > 0)).any():
                rows = np.flatnonzero(near.any(axis=tuple(range(near.ndim - 1))))
                z[..., rows] = self._sums_in_order(weights, sample.inputs[rows].T)
        return z

    def _sums_in_order(self, weights: Numbers, columns: Numbers) -> Numbers:
        z: Numbers = weights[..., 0, None] * columns[0]
        for j in range(1, self.width - 1):
            z += weights[..., j, None] * columns[j]
        z += weights[..., self.width - 1, None] * self.input_scale
        return z

    def answers(self, sums: Numbers, sample: Sample) -> Ints:
        """The class given to each point. Among several units, the largest z decides."""
        if self.units > 1:
            # This is argmax, which numpy does several times more slowly along such a short axis.
            best = sums[..., 0, :]
            winner = np.zeros(best.shape, dtype=np.int8)
            for unit in range(1, self.units):
                winner = np.maximum(
                    winner, (sums[..., unit, :] > best).view(np.int8) * np.int8(unit)
                )
                best = np.maximum(best, sums[..., unit, :])
            return winner
        return self.rule.fires(self, sums, sample.wanted)[..., 0, :].view(np.int8)

    def wrong(self, answers: Ints, sample: Sample) -> Mask:
        """Which points get the wrong class. A fitted value is never simply wrong."""
        if self.fitting:
            return np.zeros(answers.shape, dtype=np.bool_)
        truth = sample.labels if self.units > 1 else sample.wanted[0].view(np.int8)
        return np.asarray(answers != truth)
