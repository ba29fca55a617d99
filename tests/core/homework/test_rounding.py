"""Which written numbers count as the true ones rounded."""

import pytest

from perceptron_lab.core.homework import agrees, check_table
from perceptron_lab.files.worked_table import worked_from_text
from tests.make import AND, settings


def slip(row, start, heading="w1,w2,b"):
    """The column of the first slip in a first step that changes no weight."""
    table = worked_from_text(f"{heading}\n{row}")
    return check_table(AND, settings(start=start), table).column


@pytest.mark.parametrize(
    ("row", "start"),
    [
        ("0.33,0.67,-1", "1/3,2/3,-1"),
        ("0.3,0.667,-1", "1/3,2/3,-1"),
        ("0.12,0.13,-1.00", "0.125,0.125,-1"),
        ("0,0.25,-1", "0.004,0.25,-1.003"),
        ("123,1.23,-12.4", "123.4,1.234,-12.35"),
        ("103,108,-88", "103.14,108.29,-88.29"),
        ("5.55e-17,0.30000000000000004,-1", "0,0.3,-1"),
    ],
)
def test_values_rounded_for_writing_down_are_accepted(row, start):
    assert slip(row, start) is None


@pytest.mark.parametrize(
    ("row", "start"),
    [
        ("0,0.2,-0.1", "0.4,0.2,-0.1"),
        ("1,0.2,-0.1", "0.6,0.2,-0.1"),
        ("0,0,-1", "0.4,0.2,-1"),
        ("0,0.02,-0.01", "0.04,0.02,-0.01"),
        ("0,12,-1.5", "0.4,12,-1.5"),
        ("0.2,0.15,-0.05", "0.25,0.15,-0.05"),
        ("0.66,0.33,-1", "2/3,1/3,-1"),
        ("1/3,0.3,-1", "0.33,0.3,-1"),
    ],
)
def test_a_wrong_value_does_not_pass_as_a_rounded_one(row, start):
    assert slip(row, start) == "w1"


@pytest.mark.parametrize("heading", ["step", "epoch", "point", "target", "output", "error"])
def test_counters_targets_and_outputs_are_exact(heading):
    right = 1 if heading in ("step", "epoch", "point") else 0
    assert slip(f"{right}.0,-1", "0,0,-1", f"{heading},b") is None
    assert slip(f"{right}.04,-1", "0,0,-1", f"{heading},b") == heading


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("0.3", 0.1 + 0.2),
        ("−0,5", -0.5),
        (" 1/3 ", 1 / 3),
        ("0.33", 1 / 3),
        ("103", 103.14),
        ("-0", 0),
    ],
)
def test_a_prediction_agrees(written, value):
    assert agrees(written, value)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("0", 0.4),
        ("1", 0.6),
        ("0.2", 0.25),
        ("", 0),
        ("-", 0),
        ("one", 1),
        ("1/0", 1),
        ("1e999", 1),
    ],
)
def test_a_prediction_does_not_agree(written, value):
    assert not agrees(written, value)
