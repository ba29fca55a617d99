"""The arithmetic in the strip is true as printed, and is that of a run worked by hand."""

import re

import numpy as np
import pytest

from perceptron_lab.state import edits
from tests.driving import load, settle
from tests.recording import CONVENTIONS, START, evaluate, fitted, numbers, scattered

NOTATIONS = [{}, {"notation": "theta"}, {"bias": "fixed", "notation": "theta"}, {"bias": "none"}]


def strips(window, case, unit=0):
    """Each step's numbers by hand, and its three printed parts."""
    load(window, case.points, **case.texts)
    if unit:
        edits.follow_unit(window.session, unit + 1)
        settle(window)
    for step in range(1, case.last + 1):
        window.session.playback.go(step)
        yield step, case.steps[step], [beat.text + beat.result for beat in window.strip.beats]


def printed(case, values):
    """The entries that learn, as the notation writes them."""
    shown = np.array(values, dtype=float) * case.notation
    return shown if case.given.bias == "learned" else shown[:-1]


def assert_sides(text, value, slack):
    """Both sides of a printed equation have this value."""
    for side in text.split(" = ")[-2:]:
        assert evaluate(side) == pytest.approx(value, abs=slack), text


def assert_weighs(case, step, unit, text, slack):
    worked, weights = case.steps[step], case.weights[step - 1, unit]
    assert text.startswith("ŷ = " if case.linear else "z = ")
    assert_sides(text, float(worked.z[unit]), slack)
    factors = np.column_stack([weights, case.x[worked.row]])[:-1].ravel()
    assert numbers(text)[: len(factors)] == pytest.approx(factors, abs=slack), text


def assert_perceptron(window, case, unit=0):
    slack = 5e-3 if case.given.standardise == "yes" else 1e-9
    slack = 5e-3 if "/" in case.given.rate else slack
    for step, worked, (weigh, compare, update) in strips(window, case, unit):
        assert_weighs(case, step, unit, weigh, slack)
        z, mistake = worked.z[unit], worked.mistake[unit]
        side, output, target, word = re.fullmatch(
            "(.*): output (.*), target (.*): (.*)", compare
        ).groups()
        assert side == ("z > 0" if z > 0 else "z < 0" if z < 0 else "a tie")
        assert (evaluate(output), evaluate(target)) == (worked.output[unit], worked.target[unit])
        assert (word, window.strip.beats[1].tone) == (
            ("mistake", "bad") if mistake else ("right", "good")
        )
        if mistake:
            before, after = (printed(case, case.weights[k, unit]) for k in (step - 1, step))
            assert_sides(update, after, slack)
            assert numbers(update)[: len(before)] == pytest.approx(before, abs=slack)
            x = numbers(update.split(" = ")[0])[-len(before) :]
            assert x == pytest.approx(printed(case, case.x[worked.row]), abs=slack)
        else:
            assert update == "no change"
    last = {"b": ", b", "theta": ", θ"}[case.given.notation] * (case.given.bias == "learned")
    assert window.strip.beats[2].title.endswith(f"w{'₁₂₃'[case.x.shape[1] - 2]}{last})")


def test_the_perceptrons_arithmetic_is_true_under_every_convention(window):
    for texts in CONVENTIONS.values():
        case = scattered(3, 5, flipped=2, tested=1, epochs="2", **texts)
        assert {case.labels[case.steps[step].row] for step in case.updates()} == {0, 1}
        assert_perceptron(window, case)


def test_it_is_true_with_a_fractional_rate_extra_inputs_and_several_units(window):
    for texts in (
        {"rate": "1/35", "targets": "plus-minus"},
        {"features": "product"},
        {"features": "hidden", "hidden": "1,0.3,-0.4,-0.2,1,0.6"},
    ):
        assert_perceptron(window, scattered(3, 5, flipped=2, epochs="2", **texts))
    assert_perceptron(window, scattered(2, classes=3, epochs="1", **START), unit=2)


@pytest.mark.parametrize("rule", ["delta", "batch-delta"])
def test_the_delta_rules_arithmetic_is_true_in_every_notation(window, rule):
    texts = {"rule": rule, "rate": "0.05", "start": "0.3,-0.2,0.4", "epochs": "2"}
    cases = [scattered(3, 4, **texts | notation) for notation in NOTATIONS]
    cases += [scattered(3, 4, targets="plus-minus", **texts), fitted(1, 2, decay="yes", **texts)]
    for case in cases:
        for step, worked, (weigh, compare, update) in strips(window, case):
            assert_weighs(case, step, 0, weigh, 5e-3)
            assert_sides(compare, float(worked.target[0] - worked.z[0]), 2e-3)
            assert numbers(compare)[0] == float(worked.target[0])
            if rule == "batch-delta" and step % case.size:
                change, total = map(evaluate, update.removeprefix("+ ").split(" → "))
                assert change == pytest.approx(printed(case, worked.change[0]), rel=2e-3)
                assert total == pytest.approx(printed(case, worked.gathered[0]), rel=1e-3)
            else:
                before, after = (printed(case, case.weights[k, 0]) for k in (step - 1, step))
                assert_sides(update.replace("sum ", ""), after, 2e-3)
                assert numbers(update)[: len(before)] == pytest.approx(before, rel=1e-3)


def test_before_the_first_step_the_strip_gives_the_sum_in_the_chosen_notation(window):
    sums = []
    for texts in NOTATIONS:
        load(window, scattered(0).points, epochs="1", **texts)
        window.session.playback.go(0)
        sums.append(window.strip.beats[0].text)
    assert sums == ["z = w·x + b", "z = w·x − θ", "z = w·x − θ", "z = w·x"]
