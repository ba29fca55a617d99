"""The numbers in the sentence about how a run ended."""

import re

import numpy as np
import pytest

from perceptron_lab.core.experiment.points import Points
from perceptron_lab.core.training.training import train
from perceptron_lab.core.wording.narration import ending
from tests import oracle
from tests.make import settings

X = np.array([[0.0], [1], [2], [3], [4]])
Y = np.array([1.0, 2.6, 2.9, 5.4, 5.1])


@pytest.mark.parametrize(("epochs", "unit"), [(2, "times"), (6, "times"), (14, "%"), (40, "%")])
def test_a_delta_runs_error_is_stated_beside_the_least_possible(epochs, unit):
    chosen = settings(rule="delta", task="fit", rate="0.01", epochs=epochs)
    run = train(Points.of(np.column_stack([X, Y]), 0), chosen)
    w, b = run.weights[0]
    error, least = np.square(Y - w * X[:, 0] - b).sum() / 2, oracle.least_error(X, Y)
    said = re.search(rf"E = ([\d.]+), ([\d.]+) ?{unit} .*possible, ([\d.]+)\.$", ending(run))
    beside = error / least if unit == "times" else 100 * (error / least - 1)
    assert [*map(float, said.groups())] == pytest.approx([error, beside, least], rel=0.05)
