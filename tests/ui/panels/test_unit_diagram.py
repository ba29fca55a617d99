"""The numbers on the diagram of the unit."""

import numpy as np
import pytest

from perceptron_lab.state.scene import Attention
from perceptron_lab.ui.kit.theme import LIGHT
from tests.recording import CONVENTIONS, START, Case, numbers, scattered

pytestmark = pytest.mark.usefixtures("qapp")
KINDS = CONVENTIONS | {
    "linear": {"rule": "delta", "rate": "0.05", "targets": "plus-minus"},
    "product": {"features": "product"},
}


def close(values):
    return pytest.approx(np.array(values, dtype=float), rel=5e-3, abs=1e-9)


def beside(seen, name):
    """The live number that is nearest to a node."""
    node = seen.lens.px(seen.one("text", text=name).spots)
    live = seen.all("text", ink=LIGHT.accent)
    nearest = min(live, key=lambda mark: np.linalg.norm(seen.lens.px(mark.spots) - node))
    return numbers(nearest.style["text"])[0]


def sums_and_outputs(seen):
    """Each unit's z and output, from the top down."""
    live = sorted(seen.all("text", ink=LIGHT.accent), key=lambda mark: -mark.spots[0, 1])
    edge = seen.spots("text", text="Σ")[0, 0]
    texts = [mark.style["text"] for mark in live if mark.spots[0, 0] > edge]
    return np.reshape([numbers(text) for text in texts], (-1, 2)).T


@pytest.mark.parametrize("name", KINDS)
def test_the_diagram_weighs_the_shown_point_with_the_old_weights_and_gives_the_new(name):
    case = scattered(3, flipped=2, tested=2, **KINDS[name])
    inputs = ["x₁", "x₂", "x₁x₂"][: case.x.shape[1] - 1]
    inputs = [text + "′" * (name == "standardised") for text in inputs]
    bias = {"b": ("b", "1"), "theta": ("θ", "−1")}[case.given.notation]
    letters = ["w₁", "w₂", "w₃"][: len(inputs)] + [bias[0]] * (case.given.bias != "none")
    for step, seen in case.film("unit", range(1, 13)):
        worked, weights = case.steps[step], case.weights[step - 1, 0] * case.notation
        assert numbers(seen.caption) == [worked.row + 1]
        assert [beside(seen, text) for text in inputs] == close(case.x[worked.row, :-1])
        assert sums_and_outputs(seen) == close([worked.z, worked.output])
        labels = [mark for mark in seen.all("text", ink=LIGHT.ink) if "=" in mark.style["text"]]
        assert [label.style["text"].split(" = ")[0] for label in labels] == letters
        feeds = [*inputs, bias[1]]
        news = case.weights[step, 0] * case.notation
        for label, weight, new, wire, feed in zip(
            labels, weights, news, seen.all("line"), feeds, strict=False
        ):
            assert numbers(label.style["text"]) == close([weight, new][: 1 + (new != weight)])
            assert np.allclose(wire.spots[0], seen.one("text", text=feed, ink=LIGHT.ink).spots)
            assert (wire.style["pattern"] == "dashed") == (weight < 0)


def test_a_larger_weight_has_a_thicker_wire():
    seen = scattered(0, start="1,-3,2").draw("unit", 0)
    first, second, third = (wire.style["width"] for wire in seen.all("line")[:3])
    assert first < third < second


def test_a_point_under_the_pointer_is_weighed_with_the_present_weights():
    case = scattered(3, flipped=2, **START)
    step = case.updates()[1]
    seen = case.draw("unit", step, attention=Attention(hover=5), figure=False)
    z = case.x[5] @ case.weights[step, 0]
    assert sums_and_outputs(seen) == close([[z], [z >= 0]])
    assert seen.caption == "point 6"


def test_each_of_several_units_has_its_own_sum_and_output():
    case = scattered(2, classes=3)
    for step, seen in case.film("unit", range(1, 10), unit=2):
        assert sums_and_outputs(seen) == close([case.steps[step].z, case.steps[step].output])
        labels = [numbers(text)[0] for text in seen.texts(ink=LIGHT.ink) if "=" in text]
        assert labels == close(case.weights[step - 1, 2])


def test_the_hidden_layer_shows_its_weights_and_what_each_unit_passes_on():
    gates = [1.5, 0.3, -0.4, -0.2, 2, 0.6]
    case = scattered(4, features="hidden", hidden=",".join(map(str, gates)), **START)
    for step, seen in case.film("unit", range(1, 8)):
        worked = case.steps[step]
        values = [beside(seen, name) for name in ("x₁", "x₂", "h₁", "h₂")]
        assert values == close([*case.rows[worked.row], *case.x[worked.row, :2]])
        assert [numbers(text)[0] for text in seen.texts()[:6]] == gates
        assert sums_and_outputs(seen) == close([worked.z, worked.output])


@pytest.mark.parametrize(("row", "z", "output"), [(0, -1, 0), (1, 0, 1), (2, 2, 0)])
def test_a_band_fires_from_zero_up_to_but_not_at_its_width(row, z, output):
    case = Case([(0, 0), (1, 0), (1, 2)], [0, 1, 0], rule="band", band="2", start="1,1,-1")
    seen = case.draw("unit", attention=Attention(hover=row))
    assert sums_and_outputs(seen) == close([[z], [output]])


def test_while_the_user_predicts_the_diagram_keeps_z_and_the_output_back():
    seen = scattered(3, **START).draw("unit", 2, concealed=True, glide=0.0)
    assert not sums_and_outputs(seen).size
