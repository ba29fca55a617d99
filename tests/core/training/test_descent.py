"""How delta runs end, against least squares worked out in exact fractions."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from perceptron_lab.core.analysis.diagnosis import diagnose_descent
from perceptron_lab.core.experiment.options import with_texts
from perceptron_lab.core.experiment.points import Points
from perceptron_lab.core.training.scores import epoch_scores
from perceptron_lab.core.training.training import train
from perceptron_lab.core.wording.narration import ending
from perceptron_lab.files.bundled import examples
from tests import oracle
from tests.make import settings

RULES = ["delta", "batch-delta"]


def readings(seed, size, noise):
    """Inputs of about `size`, sometimes far from the origin or sorted, and a noisy plane."""
    rng = np.random.default_rng(seed)
    count, inputs = rng.choice([8, 25, 60]), rng.integers(1, 4)
    z = rng.random((count, inputs))
    z = z[np.argsort(z[:, 0])] if rng.random() < 0.5 else z
    y = z @ rng.normal(size=inputs) + rng.normal() * 5 + noise * rng.normal(size=count)
    return (z + rng.choice([0, 1, 20])) * size, y * 10.0 ** rng.integers(-2, 6)


def fit(x, y, **texts):
    chosen = settings(**{"task": "fit", "rate": "auto", "start": "random"} | texts)
    return train(Points.of(np.column_stack([x, y]), 0), chosen)


def error(run, x, y):
    """E of the reported weights on the user's own inputs."""
    *weights, bias = run.problem.reported(run.weights)[0]
    return ((x @ weights + bias - y) ** 2).sum() / 2


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("power", range(-3, 8))
@pytest.mark.parametrize("noise", [0, 0.003, 0.5])
def test_the_automatic_rate_ends_near_the_least_error_at_any_size(rule, power, noise):
    x, y = readings(power + 3 + 20 * bool(noise), 10.0**power, noise)
    run, least = fit(x, y, rule=rule, seed=power + 3), oracle.least_error(x, y)
    negligible = 0 if noise else 1e-11 * len(y) * y.var()
    assert run.status == "converged"
    assert error(run, x, y) <= 1.01 * least + negligible
    assert run.problem.bowl.least == pytest.approx(least, rel=1e-6, abs=negligible)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("order", ["shuffled", "random"])
@pytest.mark.parametrize("power", [-3, 2, 7])
def test_so_it_does_in_any_order(rule, order, power):
    x, y = readings(50 + power, 10.0**power, 0.2)
    assert error(fit(x, y, rule=rule, order=order), x, y) <= 1.1 * oracle.least_error(x, y)


@pytest.mark.parametrize("seed", range(60))
def test_a_typed_rate_is_run_as_given_and_its_status_is_true(seed):
    rng = np.random.default_rng(seed)
    x, y = readings(seed, 10.0 ** rng.integers(-3, 8), 0.3)
    rows, rule = np.column_stack([x, np.ones(len(y))]), RULES[seed % 2]
    rate = float(f"{10 ** rng.uniform(-3, 0.7) / (rows**2).sum(axis=1).max():.2g}")
    run = fit(x, y, rule=rule, rate=rate, start="zero", epochs=rng.choice([3, 40, 300]))

    def after(w, steps):
        """The rule as a book gives it."""
        total = 0
        for step in range(steps):
            row, target = rows[step % len(y)], y[step % len(y)]
            total = total + rate * (target - row @ w) * row
            if rule == "delta" or (step + 1) % len(y) == 0:
                w, total = w + total, 0
        return w

    w, least = after(np.zeros(rows.shape[1]), run.steps), oracle.least_error(x, y)
    assert not run.problem.rescaled
    assert run.weights[0] == pytest.approx(w, rel=1e-6)
    now = error(run, x, y)
    if run.status == "diverged":
        assert ((rows @ after(w, 5 * len(y)) - y) ** 2).sum() / 2 > now
    elif run.status == "circling":
        later = ((rows @ after(w, 100 * len(y)) - y) ** 2).sum() / 2
        assert now > 1.01 * least
        assert later - least > (now - least) / 3
    else:
        assert run.status == "limit" or now <= 1.01 * least
        assert run.status == "converged" or run.epochs == run.problem.epoch_limit


PRICES = np.arange(100_000, 525_000, 25_000)[:, None]
VALUES = 10 - PRICES[:, 0] / 60_000 + np.random.default_rng(0).normal(0, 0.2, len(PRICES))


def test_small_steps_are_a_crawl_and_the_remedy_works():
    run = fit(PRICES, VALUES, rule="batch-delta", rate="1e-13", start="0,0.3")
    assert (run.status, run.epochs) == ("limit", 1000)
    times = error(run, PRICES, VALUES) / oracle.least_error(PRICES, VALUES)
    assert ending(run).startswith("Still crawling")
    assert f"{float(f'{times:.2g}'):g} times the least possible" in ending(run)
    (remedy,) = diagnose_descent(run).remedies
    cured = train(run.problem.points, with_texts(run.problem.settings, remedy.settings))
    assert cured.status == "converged"
    assert cured.problem.reported(cured.weights)[0, 0] < 0


def test_a_typed_start_stays_in_the_users_units_unless_standardising_was_asked_for():
    chosen = {"rule": "delta", "start": "0.00002, 3", "epochs": 1}
    automatic = fit(PRICES, VALUES, **chosen)
    asked = fit(PRICES, VALUES, standardise="yes", **chosen)
    assert automatic.problem.rescaled
    assert automatic.problem.given_start == [[Fraction(2, 100_000), 3]]
    at_start = ((PRICES[:, 0] * 0.00002 + 3 - VALUES) ** 2).sum() / 2
    assert epoch_scores(automatic).train.error[0] == pytest.approx(at_start)
    assert asked.problem.start == [[Fraction(2, 100_000), 3]]
    assert automatic.status == asked.status == "limit"


def test_inputs_that_need_no_standardising_get_none():
    x, y = readings(4, 1, 0.3)
    assert not fit((x - x.mean(axis=0)) * 3, y, rule="batch-delta").problem.rescaled


def test_a_steady_rate_on_noisy_points_circles_and_decay_mends_it():
    line = examples()["line-fit"].load()
    run = train(line.points, replace(line.settings, rate=Fraction(1, 10)))
    x, y = line.points.coordinates[:, :1], line.points.coordinates[:, 1]
    above = 100 * (error(run, x, y) / oracle.least_error(x, y) - 1)
    assert run.status == "circling"
    assert f"{above:.0f}% above the least possible" in ending(run)
    for remedy in diagnose_descent(run).remedies:
        cured = train(line.points, with_texts(run.problem.settings, remedy.settings))
        assert cured.status == "converged"
    assert diagnose_descent(run).remedies


def test_nearly_collinear_inputs_are_named_as_the_cause():
    rng = np.random.default_rng(0)
    first, apart = rng.random((2, 30))
    run = fit(np.column_stack([first, first + apart / 1e4]), apart, rule="batch-delta")
    assert ending(run).startswith("Still crawling")
    assert "collinear" in diagnose_descent(run).cause


def test_a_diverging_batch_curve_rises_to_its_end():
    iris = examples()["iris"].load()
    run = train(iris.points, settings(rule="batch-delta", standardise="yes", rate="0.5"))
    errors = epoch_scores(run).train.error
    assert run.status == "diverged"
    assert len(errors) > 2
    assert (errors[1:] > 100 * errors[:-1]).all()


def test_a_stable_rate_is_never_called_diverged_however_large_the_targets():
    x, y = np.array([[-1], [1], [-1], [1]]), np.array([1e9, 1e9, -1e9, -1e9])
    assert fit(x, y, rule="delta", rate="0.3", start="zero").status == "circling"
