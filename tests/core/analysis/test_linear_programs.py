"""Verdicts with extra inputs, and margins under a held bias, against SciPy's optimisers."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog, minimize

from perceptron_lab.core.analysis.separability import judge
from perceptron_lab.core.cancelling import Cancelled
from perceptron_lab.core.experiment.points import Points
from perceptron_lab.core.training.problem import Problem
from tests.make import NOR, points, settings

POWERS = {"product": [(1, 0), (0, 1), (1, 1)], "squares": [(1, 0), (0, 1), (2, 0), (0, 2)]}


def monomials(x, features, degree):
    every = [(a, b) for a in range(degree + 1) for b in range(degree + 1 - a) if a or b]
    return np.column_stack([x[:, 0] ** a * x[:, 1] ** b for a, b in POWERS.get(features, every)])


def feasible(terms, labels):
    signed = np.column_stack([terms, np.ones(len(terms))]) * (2 * labels - 1)[:, None]
    found = linprog(np.zeros(signed.shape[1]), -signed, -np.ones(len(signed)), bounds=(None, None))
    assert found.status in (0, 2)
    return found.status == 0


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("features", "degree"),
    [("product", 2), ("squares", 2), *(("polynomial", degree) for degree in (1, 2, 3, 4, 5))],
)
def test_the_verdict_on_a_grid_is_that_of_a_linear_program(features, degree, seed):
    rng = np.random.default_rng([seed, degree])
    for _ in range(8):
        side = max(degree + 2, 4)
        cells = rng.permutation(side**2)[: rng.integers(4, side**2)]
        grid, labels = np.column_stack(np.divmod(cells, side)), rng.integers(2, size=len(cells))
        # Moving or scaling the grid changes nothing on paper, and much in floating point.
        shift, unit = rng.choice([0, 2000]), Fraction(1, int(rng.choice([1, 10])))
        spots = [[float((value + shift) * unit) for value in row] for row in grid.tolist()]
        chosen = settings(features=features, degree=degree, standardise=rng.choice(["yes", "no"]))
        verdict = judge(Problem(Points.of(spots, labels), chosen))
        terms = monomials(grid - side // 2, features, degree)
        assert verdict.separable == feasible(terms, labels)
        if rows := list(verdict.conflict):
            assert not feasible(terms[rows], labels[rows])


def test_four_alternating_points_in_a_row_defeat_any_quadratic():
    data = points((2, 2, 0), (0, 2, 1), (2, 0, 0), (2, 1, 1), (2, 3, 1), (3, 2, 0), (0, 1, 1))
    verdict = judge(Problem(data, settings(features="polynomial", degree=2)))
    assert (verdict.separable, sorted(verdict.conflict)) == (False, [0, 2, 3, 4])


def test_what_is_not_proved_is_not_known():
    rng = np.random.default_rng(0)
    noise = Points.of(rng.normal(size=(600, 2)), rng.integers(2, size=600))
    assert judge(Problem(noise, settings(features="polynomial", degree=10))).separable is None
    assert judge(Problem(NOR, settings(features="polynomial", bias="none"))).separable is None


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("bias", ["0", "0.5", "-2"])
def test_the_margin_is_the_widest_that_the_bias_allows(seed, bias):
    rng = np.random.default_rng(seed)
    x, w = rng.normal(rng.normal(size=2), 1, (12, 2)).round(2), rng.normal(size=2) * 3
    y = np.sign(x @ w + float(bias))
    y[0] = -y[1] if abs(y.sum()) == len(y) else y[0]
    verdict = judge(Problem(Points.of(x, y > 0), settings(bias="fixed", start=f"0,0,{bias}")))
    side = {"0": (0, 0), "0.5": (0, None), "-2": (None, 0)}[bias]
    best = minimize(
        lambda v: v[:2] @ v[:2],
        [*w, float(bias)],
        method="SLSQP",
        bounds=[(None, None), (None, None), side],
        constraints={"type": "ineq", "fun": lambda v: y * (x @ v[:2] + v[2]) - 1},
        options={"ftol": 1e-10, "maxiter": 500},
    )
    solved = (y * (x @ best.x[:2] + best.x[2])).min() > 0.999
    assert verdict.margin == (pytest.approx(best.fun**-0.5, rel=1e-3) if solved else None)


def test_a_line_that_must_pass_through_a_point_has_no_margin():
    assert judge(Problem(NOR, settings(bias="none"))).margin == 0


def test_a_wide_verdict_can_be_given_up_in_its_exact_part():
    rng, calls = np.random.default_rng(0), iter(range(200))
    wide = Points.of(rng.normal(size=(500, 64)), rng.integers(2, size=500))

    def check():
        if next(calls, None) is None:
            raise Cancelled

    with pytest.raises(Cancelled):
        judge(Problem(wide, settings(bias="none")), 0, check)
