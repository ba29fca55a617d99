"""A printed line, read back in exact fractions, answers as the run does."""

import re
from fractions import Fraction

import numpy as np
import pytest

from perceptron_lab.core.experiment.points import Points
from perceptron_lab.core.training.frame import Frame
from perceptron_lab.core.training.training import train
from perceptron_lab.core.wording.equation import Equation
from tests.make import AND, settings


def value(side, point):
    """One side of an equation such as 0.2 x₁ − 1/35 x₂ + 3, at a point."""
    total = Fraction(0)
    for term in side.replace("−", "-").replace(" - ", " + -").split(" + "):
        factor, name = re.fullmatch(r"([^x]*?) ?(x.)?", term).groups()
        x = Fraction(str(point["₁₂".index(name[1])])) if name else 1
        total += Fraction({"": "1", "-": "-1"}.get(factor, factor)) * x
    return total


def sides(text, spots):
    left, right = text.split(" = ")
    return np.sign([value(left, spot) - value(right, spot) for spot in spots.tolist()]).astype(int)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(
    "texts",
    [
        {"standardise": "yes", "rate": "0.1", "start": "random"},
        {"standardise": "yes", "notation": "theta", "start": "random"},
        {"rate": "1/35", "start": "1/3, -2/7, 1/9"},
        {"rate": "1/7"},
        {"rule": "delta", "rate": "auto", "notation": "theta"},
    ],
)
def test_the_equation_and_its_slope_form_put_every_point_on_its_side(seed, texts):
    rng = np.random.default_rng(seed)
    spots = rng.integers(-6, 7, (30, 2)) + (2000 if seed % 2 else 0)
    labels = (spots - spots.mean(axis=0)) @ [1, -0.7] + rng.normal(size=30) > 0
    run = train(Points.of(spots, labels), settings(epochs=4, seed=seed, **texts))
    level = run.data.unit.levels[0]
    for step in range(7, run.steps, 13):
        standing = Frame(run, step).after
        if not standing.weights[0, :2].any():
            continue
        truth = np.sign(standing.near(0, level, np.inf)[1]).astype(int)
        equation = Equation(standing, 0)
        assert sides(equation.text(), spots).tolist() == truth.tolist()
        assert sides(equation.slope_form(), spots).tolist() in (truth.tolist(), (-truth).tolist())


def test_digits_are_spent_only_where_they_are_needed():
    run = train(AND, settings(start="0.123456789, 0.987654321, -0.5", epochs=1))
    equation = Equation(Frame(run, 0).after, 0)
    assert equation.text() == "0.1235 x₁ + 0.9877 x₂ − 0.5 = 0"
    assert equation.slope_form() == "x₂ = −0.125 x₁ + 0.506"


def test_a_printed_fit_of_years_gives_the_fitted_values():
    years = np.arange(1990, 2021)
    heights = 0.123456 * (years - 2000) + np.cos(years) / 10
    chosen = settings(rule="batch-delta", task="fit", rate="auto")
    run = train(Points.of(np.column_stack([years, heights]), 0), chosen)
    right = Equation(Frame(run, run.steps).after, 0).text().removeprefix("ŷ = ")
    printed = [float(value(right, [year])) for year in years.tolist()]
    assert printed == pytest.approx(np.polyval(np.polyfit(years, heights, 1), years), abs=0.005)
