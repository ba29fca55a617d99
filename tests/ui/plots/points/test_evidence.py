"""The frame at rest after a step: its point, its words, and that no word covers anything."""

import numpy as np
import pytest

from perceptron_lab.core.experiment.experiment import Experiment
from perceptron_lab.core.wording.step_sentence import step_sentence
from perceptron_lab.state.scene import still
from perceptron_lab.ui.kit.theme import LIGHT
from tests.make import CLICKED, settings
from tests.recording import CONVENTIONS, START, Case, fitted, numbers, same_spots, scattered

pytestmark = pytest.mark.usefixtures("qapp")


def about_the_point(seen):
    (words,) = (text for text in [*seen.texts(), *seen.keys] if "gave" in text)
    return words


@pytest.mark.parametrize("name", CONVENTIONS)
def test_the_lit_point_is_a_mistake_or_right_in_words_shape_and_colour(name):
    case = scattered(4, flipped=1, tested=2, **CONVENTIONS[name])
    for step, seen in case.film("plane", range(1, case.last)):
        worked, words = case.steps[step], about_the_point(seen)
        burst = seen.spots("markers", shape="burst")
        assert same_spots(seen.lit(), case.rows[[worked.row]])
        assert same_spots(burst, case.rows[[worked.row] * bool(worked.mistake)])
        said = [worked.row + 1, *worked.output, *(worked.target if worked.mistake else [])]
        still_wrong = case.wrong(case.exact[step])[worked.row]
        assert words.endswith(
            "still wrong" if still_wrong else "fixed" if worked.mistake else "right"
        )
        assert (words[0], numbers(words)) == ("✕" if worked.mistake else "✓", said)


def test_while_the_user_predicts_the_point_is_lit_but_not_judged():
    case = scattered(4, flipped=1, **START)
    seen = case.draw("plane", step := case.updates()[0], concealed=True, glide=0.0)
    assert same_spots(seen.spots("markers", fill=LIGHT.halo), case.rows[[case.steps[step].row]])
    assert not seen.all("arrow", pattern="dashed")
    assert not any("gave" in text or "mistake" in text for text in [*seen.texts(), *seen.keys])


@pytest.mark.parametrize("size", [(780, 500), (570, 370)])
@pytest.mark.parametrize("name", CLICKED)
def test_no_label_lies_on_a_point_an_arrow_or_another_label(name, size):
    points = CLICKED[name]
    case = Case(points.coordinates, points.labels, start="0.5,-1,0.3", rate="0.1")
    for _, seen in case.film("plane", case.updates()[:10], size=size, figure=False):
        boxes = np.array([mark.style["box"] for mark in seen.all("text")])
        # Type does not fill the height of its line.
        boxes[..., 1] += [2, -2]
        arrows = [np.linspace(*seen.lens.px(mark.spots), 200) for mark in seen.all("arrow")]
        for pixels, room in (seen.lens.px(case.rows), 6), (np.vstack(arrows), 0):
            within = (pixels > boxes[:, :1] - room) & (pixels < boxes[:, 1:] + room)
            assert not within.all(axis=2).any()
        overlaps = (boxes[:, None, 0] < boxes[None, :, 1]) & (boxes[None, :, 0] < boxes[:, None, 1])
        assert overlaps.all(axis=2).sum() == len(boxes) >= 4


def sentences(case, steps, unit=0, **options):
    scene = still(Experiment(case.points, settings(**case.texts)))
    return [(step, step_sentence(scene.at(step).frame, unit, **options)) for step in steps]


@pytest.mark.parametrize("name", CONVENTIONS)
def test_the_sentence_says_which_point_which_way_and_whether_that_was_enough(name):
    case = scattered(4, flipped=1, **CONVENTIONS[name])
    for step, words in sentences(case, range(1, case.last + 1)):
        worked = case.steps[step]
        assert words.startswith(f"Point {worked.row + 1} ")
        assert ("nothing changes" in words) == (not worked.mistake)
        assert ("a tie" in words) == (worked.z[0] == 0)
        if worked.mistake:
            assert ("towards" in words or "added" in words) == bool(case.labels[worked.row])
            assert ("still wrong" in words) == case.wrong(case.exact[step])[worked.row]


@pytest.mark.parametrize(
    ("bias", "words"), [("learned", "only b changes"), ("none", "nothing can change")]
)
def test_the_sentence_for_a_point_at_the_origin_does_not_say_that_w_moves(bias, words):
    case = Case([(0, 0), (1, 1)], [0, 1], bias=bias)
    assert words in sentences(case, [1])[0][1]
    assert sentences(case, [1], settled=False)[0][1].endswith("a mistake.")


@pytest.mark.parametrize("rule", ["delta", "batch-delta"])
def test_a_linear_neurons_sentence_gives_its_miss_and_when_the_weights_move(rule):
    case = fitted(0, rule=rule)
    for step, words in sentences(case, range(1, 10)):
        miss = float((case.steps[step].target - case.steps[step].z)[0])
        assert numbers(words)[1] == pytest.approx(abs(miss), rel=5e-3)
        assert ("too low" in words) == (miss > 0)
        assert ("waits" in words) == (step not in case.updates())
