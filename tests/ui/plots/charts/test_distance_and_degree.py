"""The chart of the convergence proof, and that of error against degree."""

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

from perceptron_lab.core.experiment.experiment import Experiment
from perceptron_lab.ui.kit.theme import LIGHT
from tests.make import CORNERS, settings
from tests.recording import CONVENTIONS, Case, film, numbers, points_of, scattered

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize("name", CONVENTIONS)
def test_each_mistake_cuts_the_distance_to_g_by_at_least_the_guaranteed_fall(name):
    case = scattered(11, tested=2, asked=1, epochs="12", **CONVENTIONS[name])
    g, room = case.generous()
    fall = float(case.stride) * room
    for step, seen in case.film("distance", [0, case.updates()[0], case.last]):
        distances = np.square(case.path(step) - g).sum(axis=1)
        drawn = seen.spots("markers", **seen.keys["squared distance to g"])
        assert drawn == pytest.approx(np.column_stack([range(len(distances)), distances]), abs=1e-6)
        assert (np.diff(drawn[:, 1]) <= -fall + 1e-6).all()
        words, ceiling = seen.key("each mistake")
        x, y = seen.one("line", **ceiling).spots.T
        assert np.allclose(y, distances[0] - fall * x)
        made, bound, cut = numbers(f"{seen.caption} {words}")
        assert (made, bound) == (case.mistakes(step)[0], int(distances[0] / fall + 1e-9))
        assert np.allclose(seen.one("line", **seen.keys["it cannot pass 0"]).spots[:, 1], 0)
        assert seen.lens.bottom < 0
        assert (len(seen.keys), seen.right_factor) == (3, None)
        assert cut == pytest.approx(fall, rel=5e-3)


def test_the_distance_to_a_barely_feasible_vector_is_a_choice_with_its_own_axis():
    case = Case(CORNERS, [0, 0, 0, 1], epochs="20")
    seen = case.draw("distance", view={"barely": "yes"})
    distances = np.square(case.path(case.last) - case.generous()[0] / 100).sum(axis=1)
    drawn = seen.spots("markers", **seen.keys["right axis"])[:, 1]
    assert drawn * seen.right_factor == pytest.approx(distances)
    assert drawn.max() < seen.lens.top


def test_nothing_is_guaranteed_for_xor():
    seen = Case(CORNERS, [0, 1, 1, 0]).draw("distance")
    assert [mark.kind for mark in seen.marks] == ["text"]
    assert seen.texts()[0].startswith("No guarantee: no weights")


def by_degree(rows, labels, held, **texts):
    chosen = settings(features="polynomial", degree="4", epochs="1", rate="0.01", **texts)
    (seen,) = film("degree", Experiment(points_of(rows, labels, held), chosen), [0])
    train, test = (seen.spots("markers", **seen.keys[name]) for name in ("training", "test"))
    assert np.allclose([train[:, 0], test[:, 0]], range(1, 13))
    assert numbers(seen.caption) == [test[:, 1].round(9).argmin() + 1]
    assert seen.one("fill", ink=LIGHT.chosen).spots[:, 0].mean() == pytest.approx(4)
    return train[:, 1], test[:, 1]


def test_the_degree_chart_has_the_rms_error_of_each_least_squares_polynomial():
    rng = np.random.default_rng(0)
    x, held = rng.uniform(-1, 1, 40), np.arange(40) % 4 == 0
    y = np.sin(3 * x) + rng.normal(0, 0.2, 40)
    train, test = by_degree(np.column_stack([x, y]), [0] * 40, held, rule="delta", task="fit")
    for degree in range(1, 13):
        misses = np.polynomial.Polynomial.fit(x[~held], y[~held], degree)(x) - y
        expected = [np.sqrt(np.square(misses[among]).mean()) for among in (~held, held)]
        assert [train[degree - 1], test[degree - 1]] == pytest.approx(expected, rel=1e-5)


def test_for_classes_the_degree_chart_has_the_percentage_wrong():
    rng = np.random.default_rng(1)
    rows, held = rng.uniform(-1, 1, (100, 2)), np.arange(100) % 4 == 0
    labels = (np.square(rows).sum(axis=1) + rng.normal(0, 0.15, 100) < 0.6).astype(int)
    train, test = by_degree(rows, labels, held, rule="delta")
    for degree in range(1, 7):
        x = PolynomialFeatures(degree).fit_transform(rows)
        wrong = (x @ np.linalg.lstsq(x[~held], labels[~held])[0] >= 0.5) != labels
        expected = [100 * wrong[among].mean() for among in (~held, held)]
        assert [train[degree - 1], test[degree - 1]] == pytest.approx(expected, abs=1e-6)
