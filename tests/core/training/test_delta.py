"""The delta rules against least squares and a numerical gradient."""

from dataclasses import replace

import numpy as np
import pytest

from perceptron_lab.core.experiment.points import Points
from perceptron_lab.core.training.frame import Frame
from perceptron_lab.core.training.training import train
from tests.make import points, settings


def readings(seed, noise=0.3):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-3, 3, (25, 2))
    y = x @ [1.5, -0.5] + 0.7 + rng.normal(0, noise, 25)
    return Points.of(np.column_stack([x, y]), 0), np.column_stack([x, np.ones(25)]), y


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("rule", "noise"), [("batch-delta", 0.3), ("delta", 0)])
def test_the_default_rate_converges_to_least_squares(rule, noise, seed):
    data, x, y = readings(seed, noise)
    run = train(data, settings(rule=rule, task="fit", rate="auto", start="random"))
    assert run.status == "converged"
    assert run.weights[0] == pytest.approx(np.linalg.lstsq(x, y)[0], abs=1e-6)


def test_with_noise_the_online_rule_nears_the_minimum_only_if_the_rate_decays():
    data, x, y = readings(0)
    best = np.linalg.lstsq(x, y)[0]
    gaps = [
        np.abs(
            train(data, settings(rule="delta", task="fit", rate="0.05", decay=decay)).weights - best
        ).max()
        for decay in ("no", "yes")
    ]
    assert gaps[1] < 0.003 < 0.03 < gaps[0]


@pytest.mark.parametrize(("rule", "steps"), [("batch-delta", 25), ("delta", 1)])
def test_an_update_goes_down_the_numerical_gradient(rule, steps):
    data, x, y = readings(1)
    start = np.array([0.5, 2, -1])
    run = train(data, settings(rule=rule, task="fit", rate="0.001", start="0.5,2,-1", epochs=1))

    def error(w):
        return ((y[:steps] - x[:steps] @ w) ** 2).sum() / 2

    gradient = np.array([(error(start + h) - error(start - h)) / 2e-5 for h in np.eye(3) * 1e-5])
    assert Frame(run, steps).after.weights[0] == pytest.approx(start - 0.001 * gradient)


@pytest.mark.parametrize("rule", ["delta", "batch-delta"])
def test_a_rate_too_high_stops_as_diverged_and_the_default_rate_does_not(rule):
    data, chosen = points((30, 40, 0), (60, 80, 1)), settings(rule=rule, rate="0.1")
    run = train(data, chosen)
    assert run.status == "diverged"
    assert np.isfinite(run.weights).all()
    assert train(data, replace(chosen, rate=None)).status != "diverged"


def test_the_batch_rule_diverges_just_above_two_over_the_largest_eigenvalue():
    data, x, _ = readings(2)
    edge = 2 / np.linalg.eigvalsh(x.T @ x)[-1]
    runs = [
        train(data, settings(rule="batch-delta", task="fit", rate=edge * k)) for k in (0.98, 1.003)
    ]
    assert [run.status for run in runs] == ["converged", "diverged"]


def test_a_fixed_bias_is_left_out_of_the_minimum():
    data, x, y = readings(3)
    run = train(
        data, settings(rule="batch-delta", task="fit", rate="auto", start="0,0,2", bias="fixed")
    )
    expected = [*np.linalg.lstsq(x[:, :2], y - 2)[0], 2]
    assert run.problem.bowl.minimum[0] == pytest.approx(expected)
    assert run.weights[0] == pytest.approx(expected, abs=1e-6)


def test_the_surface_has_its_true_slope_along_a_fixed_bias():
    data, x, y = readings(3)
    bowl = train(data, settings(rule="delta", task="fit", rate="0.01", bias="fixed")).problem.bowl
    weights = np.array([0.5, 2, 0])
    assert bowl.gradient(weights, 0) == pytest.approx(x.T @ (x @ weights - y))
