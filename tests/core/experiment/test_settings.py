"""Settings check themselves, whoever makes them."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from perceptron_lab.core.experiment.experiment import View
from perceptron_lab.core.experiment.generators import Recipe
from perceptron_lab.core.experiment.options import OptionError, as_texts, with_texts
from perceptron_lab.core.experiment.settings import Settings, StartKind
from perceptron_lab.core.rules.batch_delta import BATCH_DELTA
from perceptron_lab.core.rules.conventions import Bias, Notation, Tie


@pytest.mark.parametrize(
    ("name", "given", "held"),
    [
        ("rate", 0.1, Fraction(1, 10)),
        ("rate", np.float64(1e-5), Fraction(1, 100_000)),
        ("rate", "1/35", Fraction(1, 35)),
        ("rate", 2, Fraction(2)),
        ("rate", "auto", None),
        ("start", [0.3, -1, Fraction(1, 3)], (Fraction(3, 10), -1, Fraction(1, 3))),
        ("start", np.array([0.5, 0.1]), (Fraction(1, 2), Fraction(1, 10))),
        ("start", "Zero", StartKind.ZERO),
        ("bias", "none", Bias.NONE),
        ("tie", Tie.ZERO, Tie.ZERO),
        ("rule", "batch-delta", BATCH_DELTA),
        ("epochs", np.int64(7), 7),
        ("decay", "no", False),
    ],
)
def test_a_value_in_any_usual_form_becomes_the_exact_typed_one(name, given, held):
    for made in Settings(**{name: given}), replace(Settings(), **{name: given}):
        assert getattr(made, name) == held
        assert isinstance(getattr(made, name), type(held))
        assert with_texts(Settings(), as_texts(made)) == made


@pytest.mark.parametrize(
    ("kind", "name", "given"),
    [
        (Settings, "bias", "learnt"),
        (Settings, "bias", Notation.THETA),
        (Settings, "order", "backwards"),
        (Settings, "rule", None),
        (Settings, "rate", 0),
        (Settings, "rate", float("nan")),
        (Settings, "rate", float("inf")),
        (Settings, "rate", [1]),
        (Settings, "start", 3),
        (Settings, "start", [1e200, 0]),
        (Settings, "epochs", 2.5),
        (Settings, "seed", -1),
        (Settings, "decay", 3),
        (Settings, "hidden", (1, 2, 3)),
        (View, "unit", 0),
        (Recipe, "shape", "cubes"),
    ],
)
def test_a_value_that_makes_no_sense_is_refused_by_name(kind, name, given):
    with pytest.raises(OptionError, match=f"^{name}: "):
        kind(**{name: given})
