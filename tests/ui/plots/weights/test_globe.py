"""The globe and the cone, read back from nothing but what they draw."""

from itertools import combinations

import numpy as np
import pytest

from perceptron_lab.state.scene import Attention
from perceptron_lab.ui.kit.theme import DARK, LIGHT
from tests.make import CLICKED, CORNERS
from tests.oracle import solvable
from tests.recording import CONVENTIONS, START, Case, cosine, numbers, scattered

pytestmark = pytest.mark.usefixtures("qapp")
AXES = "w₁", "w₂", "b"
LEARNED = [texts for texts in CONVENTIONS.values() if "bias" not in texts]


def unit(vectors):
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-300)


class Ball:
    """Where a picture puts any weights, worked out from its rim and its three named pins."""

    def __init__(self, seen, names=AXES):
        self.seen, self.px = seen, seen.lens.px
        rim = self.px(seen.all("line", ink=seen.theme.faint)[0].spots[:-1])
        self.centre, self.radius = rim.mean(axis=0), np.ptp(rim[:, 0]) / 2
        as_bias = {"+θ": "−b", "−θ": "+b"}
        pins = [pin for text in seen.texts() if (pin := as_bias.get(text, text))[1:] in names]
        assert [text[1:] for text in pins] == list(names)
        pinned = self.lifted(self.px(seen.spots("markers", shape="plus")))
        self.rows = (pinned * [[1 if text[0] == "+" else -1] for text in pins]).T
        assert np.allclose(self.rows @ self.rows.T, np.eye(3), atol=1e-5)
        assert np.linalg.det(self.rows) > 0, "the globe is drawn in a mirror"

    def lifted(self, pixels):
        flat = (pixels - self.centre) / [self.radius, -self.radius]
        depth = np.sqrt(np.maximum(1 - np.square(flat).sum(axis=-1), 0))
        return np.column_stack([flat, depth])

    def weights(self, spots):
        """The unit weights on the near side at some spots."""
        return self.lifted(self.px(spots)) @ self.rows

    def pixels(self, weights):
        return self.centre + (weights @ self.rows.T)[..., :2] * [self.radius, -self.radius]

    def on_it(self, spots):
        return np.linalg.norm(self.px(spots) - self.centre, axis=-1) <= self.radius + 0.01


def colours(image):
    return np.array([f"#{value & 0xFFFFFF:06x}" for value in image.style["argb"][::11]])


def random_case(seed):
    """Casual clicks: two clouds anywhere, apart or not, under any of the conventions."""
    rng = np.random.default_rng(seed)
    way, count = unit(rng.normal(size=2)) * rng.uniform(0.8, 2.5), rng.integers(2, 9)
    spots = (
        rng.uniform(-2, 2, 2)
        + np.repeat([way, -way], count, axis=0)
        + rng.normal(0, 0.7, (2 * count, 2))
    )
    texts = LEARNED[seed % len(LEARNED)] | {"epochs": "40"}
    return Case(spots.round(2), [1] * count + [0] * count, **texts)


@pytest.fixture(scope="module", params=range(16))
def run(request, qapp):
    """A random case, and the globe at its start, at its first updates and at its end."""
    case = random_case(request.param)
    steps = [0, *case.updates()[:8], *case.updates()[-2:], case.last]
    return case, case.film("globe", steps, figure=False, size=(520, 330))


def test_each_cell_has_the_shade_of_its_number_wrong_and_is_green_for_none(run):
    case, film = run
    seen = film[0][1]
    ball, image = Ball(seen), seen.all("image")[0]
    spots, inks = image.spots[::11], colours(image)
    z = ball.weights(spots) @ unit(case.signed()).T
    clear = (
        ball.on_it(spots)
        & (np.abs(z) > 1e-3).all(axis=1)
        & (ball.lifted(ball.px(spots))[:, 2] > 0.1)
    )
    counts = (z < 0).sum(axis=1)[clear]
    assert ((inks[clear] == LIGHT.solved) == (counts == 0)).all()
    shades = sorted({(count, ink) for count, ink in zip(counts, inks[clear], strict=True) if count})
    assert len(shades) == len(set(counts) - {0})
    assert [ink for _, ink in shades] == sorted({ink for _, ink in shades}, reverse=True)


def test_a_solid_dot_in_green_is_a_solution_and_one_outside_is_not(run):
    case, film = run
    for step, seen in film:
        ball, weights = Ball(seen), case.weights[step, 0]
        wrong = case.wrong(case.exact[step]).sum()
        words, style = seen.key("now:" if step else "start:")
        assert numbers(words) == [wrong] * bool(wrong)
        assert ("a solution" in words) == (not wrong)
        dots = seen.spots("markers", **style)
        assert np.allclose(ball.px(dots[-1]), ball.pixels(unit(weights)), atol=0.01)
        assert (style["fill"] == LIGHT.ink) == ((ball.rows @ weights)[2] > 0)
        # In the globe and in any close-up, where the dot's cell and its neighbours agree.
        for image in seen.all("image") if style["fill"] == LIGHT.ink else ():
            for dot in dots:
                near = np.abs(ball.px(image.spots) - ball.px(dot)).max(axis=1) < 1.6
                green = image.style["argb"][near & (image.style["argb"] > 0)] & 0xFFFFFF == int(
                    LIGHT.solved[1:], 16
                )
                if len(green) and np.abs(case.signed() @ weights).min() > 1e-9:
                    assert not green.all() if wrong else green.any() or len(dots) > 1


def test_every_update_starts_on_the_wrong_side_of_its_bold_circle_and_heads_straight_for_it(run):
    case, film = run
    for step, seen in film:
        if step not in case.updates():
            continue
        ball, row = Ball(seen), case.steps[step].row
        normal, ink = unit(case.signed()[row]), LIGHT.classes[case.labels[row]]
        bold = seen.all("line", **seen.keys[f"point {row + 1}'s edge"])[0].spots
        assert np.allclose(ball.weights(bold) @ normal, 0, atol=1e-4)
        tips = seen.all("fill", ink=ink)[0].spots[1::3]
        assert (ball.weights(tips) @ normal > 0).all()
        before = case.weights[step - 1, 0]
        words, style = seen.key("before")
        start = seen.spots("markers", **style)[-1:]
        assert ("zero" in words, "far side" in words) == (
            not before.any(),
            (ball.rows @ before)[2] < 0,
        )
        if words == "before this step":
            assert ball.weights(start) @ normal < 1e-5
            assert np.allclose(ball.weights(start), unit(before), atol=1e-4)
            arc = np.vstack(
                [mark.spots for mark in seen.all("segments", width=2.4)][-1:] or [start]
            )
            # A great circle through the point's own pole meets its circle at right angles.
            assert np.allclose(ball.weights(arc) @ np.cross(unit(before), normal), 0, atol=2e-2)


def test_the_patch_is_in_view_and_nothing_but_the_weights_moves_from_first_step_to_last(run):
    case, film = run
    first = film[0][1]
    for _, seen in film:
        assert np.allclose(Ball(seen).rows, Ball(first).rows)
        for one, other in zip(seen.all("image"), first.all("image"), strict=True):
            assert np.array_equal(one.style["argb"], other.style["argb"])
    green = sum((colours(image) == LIGHT.solved).sum() * 11 for image in first.all("image"))
    separable = solvable(case.x[:, :-1].tolist(), case.labels, case.given.tie)
    assert green > 150 if separable else (green, first.caption[:8]) == (0, "No green")
    assert Ball(first).rows[0, 2] == pytest.approx(0, abs=1e-6), "+b is not up"
    assert Ball(first).rows[1, 2] >= 0


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_in_both_themes_darker_is_more_wrong_as_the_key_says(theme):
    case = Case(CORNERS, [0, 0, 0, 1], epochs="20")
    seen = case.draw("globe", theme=theme, figure=False)
    ball, image = Ball(seen), seen.one("image")
    counts = (ball.weights(image.spots) @ case.signed().T < 0).sum(axis=1)
    light = image.style["argb"] >> 8 & 255
    one, three = (np.median(light[ball.on_it(image.spots) & (counts == k)]) for k in (1, 3))
    few, many = (int(ink[3:5], 16) for ink in seen.key_inks["few, many wrong"])
    assert few > many
    assert one > three + 15


@pytest.mark.parametrize("name", ["a narrow gap", "all in one corner"])
def test_a_tiny_patch_gets_a_close_up_in_which_the_solution_is_plainly_in_the_green(name):
    points = CLICKED[name]
    case = Case(points.coordinates, points.labels, start="-0.5,1,0", rate="0.1", epochs="200")
    seen = case.draw("globe", figure=False, size=(380, 230))
    whole, close = ((colours(image) == LIGHT.solved).sum() for image in seen.all("image"))
    assert close * 11 > 300
    assert close > 2 * whole
    assert any("close-up" in text for text in seen.texts())
    assert len(seen.spots("markers", **seen.keys["now: a solution"])) == 2


@pytest.mark.parametrize(("tie", "included"), [("one", [1]), ("zero", [0]), ("mistake", [])])
def test_an_edge_of_the_patch_is_dark_if_its_class_wins_the_tie(tie, included):
    case = Case(CORNERS, [0, 0, 0, 1], tie=tie, epochs="20")
    seen = case.draw("globe", 0)
    on_edge = Ball(seen).weights(seen.spots("segments", ink=LIGHT.good).reshape(-1, 2, 2)[1::12, 0])
    owners = np.abs(on_edge @ unit(case.x).T).argmin(axis=1)
    assert sorted(set(case.labels[owners])) == included


def test_three_inputs_with_no_bias_have_a_globe_and_g_is_drawn_on_it_for_the_proof():
    case = scattered(2, columns=3, bias="none", start="1,-1,0.5,0", epochs="30")
    seen = case.draw("globe", attention=Attention(proof=True), figure=False)
    ball = Ball(seen, ("w₁", "w₂", "w₃"))
    drawn = ball.weights(seen.spots("markers", **seen.keys["g"])[-1:])
    assert np.allclose(drawn, unit(case.generous()[0][:3]), atol=1e-4)


def test_where_the_threshold_is_shown_the_globe_has_no_b():
    texts = scattered(1, notation="theta", **START).draw("globe").texts()
    assert [text[1:] for text in texts[:3]] == ["w₁", "w₂", "θ"]


def test_with_many_points_the_green_is_still_exact_and_few_circles_are_drawn():
    rng = np.random.default_rng(0)
    spots = rng.uniform(-2, 2, (3000, 2)).round(2)
    spots = spots[np.abs(spots @ [1, 1] - 0.5) > 0.4]
    case = Case(spots, (spots @ [1, 1] > 0.5).astype(int), epochs="1")
    seen = case.draw("globe", 0, figure=False)
    ball, image = Ball(seen), seen.all("image")[0]
    least = (ball.weights(image.spots[::11]) @ unit(case.signed()).T).min(axis=1)
    clear = ball.on_it(image.spots[::11]) & (np.abs(least) > 1e-3)
    assert ((colours(image) == LIGHT.solved) == (least > 0))[clear].all()
    assert (least > 0).sum() > 10
    assert sum(len(seen.spots("segments", ink=ink)) for ink in LIGHT.classes) <= 64 * 30


@pytest.mark.parametrize("seed", range(3))
def test_the_cones_edges_are_where_two_points_tie_and_all_the_rest_are_right(seed):
    case = scattered(seed, count=7, tested=2, **START)
    seen, rows = case.draw("cone", 0), case.signed()
    ball = Ball(seen)
    ways = [side * np.cross(*pair) for pair in combinations(rows, 2) for side in (1, -1)]
    edges = np.unique(
        unit(np.array([w for w in ways if w.any() and (rows @ w > -1e-9).all()])).round(9), axis=0
    )
    drawn = ball.px(seen.one("segments", ink=LIGHT.good, width=1).spots)
    assert np.allclose(drawn[::2], ball.centre)
    assert all(np.abs(drawn[1::2] - edge).sum(axis=1).min() < 0.01 for edge in ball.pixels(edges))


def test_in_the_cone_the_dot_has_its_true_length_and_is_solid_only_inside():
    case, scales = scattered(8, epochs="30", **START), []
    for step, seen in case.film("cone", [*case.updates(), case.last]):
        ball, inside = Ball(seen), not case.wrong(case.exact[step]).any()
        style = seen.key("now:")[1]
        assert (style["fill"] == LIGHT.ink, "inside" in seen.caption) == (inside, inside)
        assert not seen.all("markers", fill=LIGHT.muted, shape="circle")
        drawn = ball.px(seen.one("markers", **style).spots[0]) - ball.centre
        true = ball.pixels(case.weights[step, 0]) - ball.centre
        assert cosine(drawn, true) == pytest.approx(1)
        scales.append(np.linalg.norm(drawn) / np.linalg.norm(true))
        if step < case.last:
            arrow = ball.px(seen.one("arrow", **seen.keys["to its good side"]).spots)
            normal = ball.pixels(case.signed()[case.steps[step].row]) - ball.centre
            assert cosine(arrow[1] - arrow[0], normal) == pytest.approx(1)
    assert inside
    assert np.allclose(scales, scales[0], rtol=1e-4)


def test_there_is_no_cone_where_no_weights_get_every_point_right():
    seen = Case(CORNERS, [0, 1, 1, 0]).draw("cone", 0)
    assert seen.caption.startswith("No cone: no weights")
    assert not seen.all("fill", ink=LIGHT.solved)
