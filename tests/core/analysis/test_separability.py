"""The verdict against exact elimination, and the bound against real runs."""

from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.svm import SVC

from perceptron_lab.core.analysis.mistake_bound import mistake_bound
from perceptron_lab.core.analysis.separability import judge
from perceptron_lab.core.experiment.points import Points
from perceptron_lab.core.training.problem import Problem
from perceptron_lab.core.training.training import train
from tests import oracle
from tests.make import AND, NOR, XOR, points, settings

GRID = st.lists(
    st.tuples(st.integers(-3, 3), st.integers(-3, 3), st.integers(0, 1)), min_size=1, max_size=7
)
TIES = st.sampled_from(["one", "zero", "mistake"])
BIASES = st.sampled_from([None, "0", "-0.2", "1.5"])
PLACINGS = st.sampled_from(
    [("1", "0"), ("0.1", "0"), ("1e-200", "0"), ("1e80", "0"), ("0.001", "1e9")]
)


def with_bias(bias, tie, **more):
    return settings(
        tie=tie, bias="learned" if bias is None else "fixed", start=f"0.3,-1,{bias or 0}", **more
    )


@examples(max_examples=500)
@given(GRID, TIES, BIASES, PLACINGS)
def test_the_verdict_is_exact_and_its_conflict_has_no_point_to_spare(grid, tie, bias, placing):
    scale, shift = map(Decimal, placing)
    rows = [(x * scale + shift, y * scale + shift) for x, y, _ in grid]
    labels = [label for *_, label in grid]

    def solvable(chosen):
        return oracle.solvable([rows[k] for k in chosen], [labels[k] for k in chosen], tie, bias)

    verdict = judge(Problem(Points.of(rows, labels), with_bias(bias, tie)))
    assert verdict.separable == solvable(range(len(rows)))
    if not verdict.separable:
        assert not solvable(verdict.conflict)
        assert all(solvable(set(verdict.conflict) - {spare}) for spare in verdict.conflict)


@examples(max_examples=300)
@given(GRID, TIES, BIASES, st.sampled_from(["1", "0.1"]), st.sampled_from(["listed", "shuffled"]))
def test_no_run_beats_the_bound_and_each_mistake_falls_as_promised(grid, tie, bias, rate, order):
    run = train(points(*grid), with_bias(bias, tie, rate=rate, order=order, epochs=200))
    promise = mistake_bound(run.problem)
    if bias is None:
        assert (promise is not None) == judge(run.problem).separable
    if promise:
        assert run.updates <= promise.bound
        table = run.replay(0, run.steps).rows(0)
        before, after = (
            ((w - promise.generous) ** 2).sum(axis=1) for w in (table.before, table.after)
        )
        assert ((before - after)[table.mistake] >= promise.fall * (1 - 1e-6)).all()


def test_and_has_the_published_margin_and_bound():
    problem = Problem(AND, settings())
    assert judge(problem).margin == pytest.approx(2**0.5 / 4)
    assert mistake_bound(problem).bound == 51
    assert mistake_bound(problem).generous.tolist() == [6, 6, -9]


def test_xor_conflicts_in_all_four_points():
    assert judge(Problem(XOR, settings())).conflict == {0: 1, 1: 1, 2: 1, 3: 1}


@pytest.mark.parametrize(
    "problem",
    [
        Problem(NOR, settings(bias="none")),
        Problem(AND, settings(bias="fixed", start="0,0,-0.2", rate="0.1")),
    ],
)
def test_a_line_can_exist_with_no_guarantee(problem):
    assert judge(problem).separable
    assert mistake_bound(problem) is None


@pytest.mark.parametrize("inputs", [2, 8, 32])
def test_the_margin_is_that_of_a_hard_margin_machine(inputs):
    x = np.random.default_rng(inputs).normal(size=(1500, inputs)) + 5
    x = x[np.abs(x[:, 0] - x[:, 1]) > 0.4]
    labels = x[:, 0] > x[:, 1]
    theirs = SVC(kernel="linear", C=1e6, tol=1e-6).fit(x, labels)
    verdict = judge(Problem(Points.of(x, labels), settings()))
    assert verdict.margin == pytest.approx(1 / np.linalg.norm(theirs.coef_), rel=1e-3)


def test_iris_on_four_inputs():
    iris = load_iris()
    three = Problem(Points.of(iris.data, iris.target, classes="abc"), settings())
    assert [judge(three, unit).separable for unit in range(3)] == [True, False, False]
    hard = judge(Problem(Points.of(iris.data[50:], iris.target[50:] - 1), settings()))
    assert not hard.separable
    assert 2 <= len(hard.conflict) <= 6


def test_standardising_leaves_touching_hulls_touching():
    touching = points((0, 0, 0), (0.3, 0.9, 0), (0.1, 0.3, 1), (7, -1, 1))
    assert list(judge(Problem(touching, settings(standardise="yes"))).conflict) == [0, 1, 2]
