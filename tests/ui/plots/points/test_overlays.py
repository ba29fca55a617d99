"""The lines and shapes that the plane adds on request, and the numbers in its caption."""

import re

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.spatial import ConvexHull

from perceptron_lab.ui.kit.theme import LIGHT
from tests.oracle import solvable
from tests.recording import (
    CONVENTIONS,
    START,
    Case,
    evaluate,
    fitted,
    numbers,
    same_spots,
    scattered,
)

pytestmark = pytest.mark.usefixtures("qapp")
LINEAR = {"rule": "delta", "rate": "0.05", "start": "0.3,-0.2,0.4"}
EQUATIONS = CONVENTIONS | {
    "linear": LINEAR,
    "linear threshold": LINEAR | {"notation": "theta"},
    "product": {"features": "product"},
    "squares": {"features": "squares", "notation": "theta"},
}


def lies_on(case, line, weights):
    return np.allclose(case.features(line.spots) @ weights, case.level)


def widest(case, unit=0):
    """The weights of the hard-margin line."""
    rows = case.signed(unit)
    keep = {"type": "ineq", "fun": lambda w: rows @ w - 1, "jac": lambda w: rows}
    return minimize(lambda w: w[:2] @ w[:2], np.zeros(3), constraints=keep, tol=1e-12).x


@pytest.mark.parametrize("seed", range(3))
def test_each_hull_goes_round_its_own_classs_training_points(seed):
    case = scattered(seed, count=16, tested=4, asked=2)
    seen = case.draw("plane", view={"hulls": "yes"})
    for label in 0, 1:
        hull = ConvexHull(case.rows[case.trained & (case.labels == label)])
        spots = seen.probes(2000)
        inside = (spots @ hull.equations[:, :2].T + hull.equations[:, 2] < 0).all(axis=1)
        assert (seen.one("fill", ink=LIGHT.classes[label]).covers(spots) == inside).all()


@pytest.mark.parametrize(("seed", "classes", "unit"), [(0, 2, 0), (1, 2, 0), (2, 3, 2)])
def test_the_widest_gap_is_the_hard_margin_line_between_its_two_margins(seed, classes, unit):
    case = scattered(seed, count=12, classes=classes, tested=3)
    seen, weights = case.draw("plane", view={"hulls": "yes"}, unit=unit), widest(case, unit)
    name, style = seen.key("widest gap")
    assert numbers(name) == pytest.approx([1 / np.hypot(*weights[:2])], rel=5e-3)
    assert np.allclose(case.features(seen.one("line", **style).spots) @ weights, 0, atol=1e-4)
    margins = seen.spots("line", ink=style["ink"], pattern="dashed")
    assert np.allclose(sorted(case.features(margins) @ weights), [-1, -1, 1, 1], atol=1e-4)


@pytest.mark.parametrize("name", ["usual", "tie is a mistake", "fixed threshold", "standardised"])
def test_the_best_and_the_averaged_lines_are_drawn_and_counted_as_far_as_this_step(name):
    case = scattered(3, count=12, flipped=3, tested=5, **CONVENTIONS[name])
    counts = [case.wrong(weights)[case.trained].sum() for weights in case.exact]
    view = {"pocket": "yes", "averaged": "yes"}
    for step, seen in case.film("plane", range(2, case.last + 1, 3), view=view):
        for opening, weights in (
            ("best so far", case.exact[np.argmin(counts[: step + 1])]),
            ("averaged", sum(case.exact[1 : step + 1]) / step),
        ):
            words, style = seen.key(opening)
            wrong = case.wrong(weights)
            assert numbers(words) == [wrong[case.trained].sum(), wrong[case.tested].sum()]
            corners = case.features(seen.lens.data(seen.lens.frame)) @ weights[0]
            if corners.min() < 0 < corners.max():
                assert lies_on(case, seen.one("line", **style), weights[0].astype(float))


def test_a_linear_classifier_is_shown_the_least_squares_boundary():
    case = scattered(3, flipped=1, tested=3, **LINEAR)
    seen = case.draw("plane")
    assert lies_on(case, seen.one("line", **seen.keys["least squares"]), case.least_squares())


def test_a_pinned_run_leaves_its_last_line():
    case, other = scattered(3, **START), scattered(3, rate="0.1", start="1,1,1")
    seen = case.draw("plane", 2, pinned=other)
    line = seen.one("line", **seen.keys["end of pinned run"])
    assert lies_on(case, line, other.weights[-1, 0])


@pytest.mark.parametrize("seed", range(3))
def test_points_are_numbered_only_if_they_rule_out_every_line(seed):
    case = scattered(seed, count=14, flipped=3, tested=3)
    seen = case.draw("plane", 0)
    rows = [int(text) - 1 for text in seen.texts() if text.isdigit()]
    assert same_spots(seen.spots("markers", shape="diamond"), case.rows[rows])
    assert case.trained[rows].all()
    if solvable(case.rows[case.trained].tolist(), case.labels[case.trained]):
        assert not rows
    else:
        assert not solvable(case.rows[rows].tolist(), case.labels[rows])


@pytest.mark.parametrize("name", EQUATIONS)
def test_the_caption_has_the_lines_equation_and_counts_the_points_that_are_wrong(name):
    case = scattered(9, flipped=2, tested=4, asked=1, **EQUATIONS[name])
    for step, seen in case.film("plane", case.updates()[:8]):
        parts = seen.caption.split("in yours, ")[-1].split("  ·  ")
        equation, trained, tested, *slope_form = parts
        wrong, weights = case.wrong(case.exact[step]), case.weights[step, 0]
        assert numbers(trained) == [wrong[case.trained].sum(), 9]
        assert numbers(tested) == [wrong[case.tested].sum(), 4]
        left, right = (evaluate(side, case.rows.T) for side in equation.split(" = "))
        assert left - right == pytest.approx(case.x @ weights - case.level, abs=5e-3)
        assert bool(slope_form) == (case.given.features == "plain")
        for form in slope_form:
            letter, formula = form.split(" = ")
            spot = np.ones(2)
            spot[int(letter == "x₂")] = evaluate(formula, spot)
            z = case.features([spot]) @ weights
            assert z == pytest.approx(case.level, abs=0.01 * np.abs(weights).sum())


def test_the_caption_of_a_band_gives_both_its_edges():
    case = Case([(0, 0), (1, 1)], [0, 1], rule="band", band="2.5", start="1,-0.5,1")
    assert case.draw("plane").caption == "0 ≤ 1 x₁ − 0.5 x₂ + 1 < 2.5  ·  1 of 2 wrong"


@pytest.mark.parametrize("texts", [{}, {"standardise": "yes"}, {"notation": "theta"}])
def test_the_caption_of_a_fit_has_its_formula_and_its_error(texts):
    case = fitted(2, tested=2, **texts)
    for step, seen in case.film("plane", [1, 9, case.last]):
        formula, error = re.search("ŷ = (.*)  ·  E = (.*)", seen.caption).groups()
        weights = case.weights[step, 0]
        assert evaluate(formula, case.rows.T) == pytest.approx(case.x @ weights, abs=5e-3)
        assert evaluate(error) == pytest.approx(case.error(weights), rel=1e-3)
