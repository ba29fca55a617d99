"""Training with a replayable history, beside scikit-learn's Perceptron."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import numpy as np
from sklearn.linear_model import Perceptron

from perceptron_lab.core.experiment.points import Points
from perceptron_lab.core.experiment.settings import Settings, StartKind
from perceptron_lab.core.rules.conventions import Tie
from perceptron_lab.core.training.training import train

from .measure import Row, race, scattered


def rows() -> Iterator[Row]:
    """Whole-number data, so that the weights can be required to be equal. The loop is compiled."""
    for count, limit in (1000, 1000), (30_000, 100), (1_000_000, 20):
        for name, noise in ("clean", 0.0), ("noisy", 0.1):
            drawn = scattered(count, noise)
            points = Points.of(np.rint(drawn.coordinates * 1000), drawn.labels)
            ours = partial(
                train,
                points,
                Settings(start=StartKind.ZERO, rate=Fraction(1), tie=Tie.MISTAKE, epochs=limit),
            )
            run = ours()
            run.engine.compile()
            rival = Perceptron(shuffle=False, tol=None, max_iter=run.epochs)
            mine, theirs = race(ours, partial(rival.fit, points.coordinates, points.labels))
            assert run.weights[0].tolist() == [*rival.coef_[0], *rival.intercept_]
            per_step = 1e6 / run.steps
            work = f"Training, {count:,} {name} points, {run.epochs:,} epochs"
            yield Row(work, mine * per_step, "scikit-learn", theirs * per_step, 2, "ns a step")
