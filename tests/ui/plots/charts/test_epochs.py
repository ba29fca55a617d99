"""The charts against epochs: mistakes, error and weights."""

import numpy as np
import pytest

from perceptron_lab.ui.kit.theme import LIGHT
from tests.recording import CONVENTIONS, START, Case, fitted, numbers, scattered

pytestmark = pytest.mark.usefixtures("qapp")
KINDS = {name: CONVENTIONS[name] for name in ("usual", "tie is a mistake", "fixed threshold")}
KINDS |= {"three classes": {"classes": 3}, "test points": {"tested": 5, "asked": 1}}


WRONG_AFTER = {"wrong_after": "yes"}


def series(seen, name):
    """The values marked as the legend's key says, having checked that a line joins them."""
    key = seen.key(name)[1]
    spots = seen.spots("markers", **key)
    ink = key["edge"] if key["fill"] == LIGHT.card else key["fill"]
    assert len(spots) < 2 or np.allclose(
        seen.one("line", ink=ink, pattern="dashed" if key["fill"] == LIGHT.card else "solid").spots,
        spots,
    )
    return spots


def bars(seen):
    """Each bar's middle and top. All must stand on 0."""
    boxes = np.reshape(seen.spots("fill"), (-1, 4, 2))
    assert np.allclose(boxes[..., 1].min(axis=1), 0)
    return np.column_stack([boxes[..., 0].mean(axis=1), boxes[..., 1].max(axis=1)])


def counts_by_epoch(case, step):
    ends = [*range(0, step, case.size), step] if step else [0]
    return np.diff([case.mistakes(end).sum() for end in ends])


def against_epochs(values, first=1):
    return np.column_stack([np.arange(len(values)) + first, values])


@pytest.mark.parametrize("name", KINDS)
def test_a_bar_is_as_tall_as_its_epochs_mistakes_so_far(name):
    case = scattered(3, flipped=2, **KINDS[name])
    for step, seen in case.film("mistakes", range(case.last + 1)):
        expected = against_epochs(counts_by_epoch(case, step))
        assert bars(seen).shape == expected.shape
        # An epoch with no mistakes keeps a sliver of a bar.
        assert np.allclose(bars(seen), expected, atol=3.01 * seen.lens.pixel[1]), step
        printed = [number for text in seen.texts() for number in numbers(text)]
        assert printed == expected[:, 1].tolist()
        assert any("so far" in text for text in seen.texts()) == bool(step % case.size)
        assert not seen.all("line")
        assert expected[:, 1].max(initial=0) < seen.lens.top


@pytest.mark.parametrize("name", KINDS)
def test_on_request_lines_count_the_wrong_points_on_an_axis_that_leaves_the_bars_alone(name):
    case = scattered(3, flipped=2, **KINDS[name])
    for step, seen in case.film("mistakes", [8, 9, 26, case.last], view=WRONG_AFTER):
        ends = case.exact[case.size : step + 1 : case.size]
        wrong = np.reshape([case.wrong(weights) for weights in ends], (-1, len(case.rows)))
        expected = {"wrong after it": wrong[:, case.trained].sum(axis=1)}
        if case.tested.any():
            expected = {"% wrong after it": wrong[:, case.trained].mean(axis=1) * 100}
            expected["% of test points"] = wrong[:, case.tested].mean(axis=1) * 100
        for key, values in expected.items():
            drawn = series(seen, key) * [1, seen.right_factor]
            assert drawn == pytest.approx(against_epochs(values), abs=1e-6)
        tallest = counts_by_epoch(case, case.last).max()
        assert tallest < seen.lens.top < tallest * 1.2


def test_a_mistake_is_not_counted_until_the_line_has_moved():
    case = scattered(3, flipped=2, **START)
    for step, seen in case.film("mistakes", case.updates(), glide=0.0, figure=False):
        assert bars(seen)[:, 1].round().sum() == case.mistakes(step - 1).sum()


def test_a_long_runs_bars_merge_into_an_outline_of_the_same_heights():
    case = scattered(3, flipped=2, epochs="110", **START)
    outline = case.draw("mistakes").one("fill", ink=LIGHT.faint).spots[1:-1]
    assert np.allclose(outline, against_epochs(counts_by_epoch(case, case.last)[:-1]))


def test_a_very_long_series_becomes_a_band_that_holds_every_value():
    case = scattered(3, count=6, flipped=2, epochs="400", **START)
    wrong = [case.wrong(weights).sum() for weights in case.exact[case.size :: case.size]]
    seen = case.draw("mistakes", view=WRONG_AFTER)
    band = seen.one("fill", ink=LIGHT.bad).spots * [1, seen.right_factor]
    assert min(wrong) < max(wrong)
    assert (band[:, 1].min(), band[:, 1].max()) == pytest.approx((min(wrong), max(wrong)))
    assert (band[:, 0].min(), band[:, 0].max()) == pytest.approx((1, 400), abs=5)


@pytest.mark.parametrize("gap", [3, 0.3, 0.05])
def test_a_run_that_converges_ends_in_a_zero_that_covers_no_bar(gap):
    case = Case([(1,), (1 + gap,)], [0, 1], epochs="2000")
    seen = case.draw("mistakes", size=(380, 130))
    zero = seen.one("text", text="0").style["box"]
    assert zero[1, 0] < seen.lens.width
    assert zero[0, 0] > seen.lens.px(seen.spots("fill", ink=LIGHT.faint))[:, 0].max() - 3


def test_a_pinned_runs_mistakes_are_drawn_whole():
    case, other = (scattered(3, flipped=2, start="1,1,1", rate=rate) for rate in ("1", "0.1"))
    seen = case.draw("mistakes", 1, pinned=other)
    expected = against_epochs(counts_by_epoch(other, other.last))
    assert np.allclose(series(seen, "pinned: η = 0.1"), expected)


LINEAR = {
    "online": lambda: fitted(0, start="1,-1"),
    "batch": lambda: fitted(1, inputs=2, rule="batch-delta", rate="0.02"),
    "decay": lambda: fitted(2, decay="yes", notation="theta"),
    "test points": lambda: fitted(3, tested=3, asked=1),
    "fixed bias": lambda: fitted(4, inputs=2, bias="fixed", start="1,-1,0.5"),
    "three units": lambda: scattered(6, classes=3, rule="delta", rate="0.03"),
}


@pytest.mark.parametrize("name", LINEAR)
def test_the_error_chart_has_the_power_of_ten_of_e_after_each_epoch(name):
    case = LINEAR[name]()
    units, tested = range(len(case.targets)), case.tested.any()
    sets = {"training": case.trained} | ({"test": case.tested} if tested else {})
    for step, seen in case.film("error", [0, case.size * 2 - 1, case.last]):
        ends = case.weights[: step + 1 : case.size]
        for key, among in sets.items():
            errors = sum(case.error(ends[:, unit], unit, among) for unit in units)
            expected = np.log10(errors / (among.sum() if tested else 1))
            assert series(seen, key) == pytest.approx(against_epochs(expected, 0), abs=1e-6)
        least = sum(case.error(case.least_squares(unit), unit) for unit in units)
        level = np.log10(least / (case.size if tested else 1))
        assert np.allclose(seen.one("line", **seen.keys["least possible"]).spots[:, 1], level)


@pytest.mark.parametrize("name", LINEAR)
def test_the_weights_chart_follows_each_weight_towards_its_least_squares_value(name):
    case = LINEAR[name]()
    unit, free = len(case.targets) - 1, case.x.shape[1] - (case.given.bias != "learned")
    names = [*["w₁", "w₂"][: case.x.shape[1] - 1], "b" if case.given.notation == "b" else "θ"]
    shown, best = case.weights[:, unit] * case.notation, case.least_squares(unit) * case.notation
    for step, seen in case.film("weights", [3, 8, 13, case.last], unit=unit):
        assert len(seen.keys) == free
        for j, letter in enumerate(names[:free]):
            words, key = seen.key(letter)
            assert numbers(words) == pytest.approx([shown[step, j]], rel=5e-3)
            times, values = seen.one("line", ink=key["fill"], pattern="solid").spots.T
            steps = np.rint(times * case.size).astype(int)
            assert set(steps) == {0, step, *(k for k in case.updates(unit) if k < step)}
            assert np.allclose(values, shown[steps, j])
            level = seen.one("line", ink=key["fill"], pattern="dashed").spots[:, 1]
            assert np.allclose(level, best[j])
            worse = abs(shown[step, j] - best[j]) > abs(shown[step - 1, j] - best[j])
            assert (letter in seen.caption.partition(" got worse")[0].split(", ")) == worse
