"""The pixels that a real sketch paints, which a recording never sees."""

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from perceptron_lab.ui.kit.theme import LIGHT, SHAPES
from perceptron_lab.ui.plots.drawing.lens import Lens
from perceptron_lab.ui.plots.drawing.markers import Marker
from perceptron_lab.ui.plots.drawing.sketch import Sketch, Stroke
from tests.recording import Recording

LENS = Lens(-1, 3, 10, 16, 200, 150)
BLACK = "#000000"
OUTER = [(20, 20), (180, 20), (180, 130), (20, 130)]
HOLE = [(70, 50), (130, 50), (130, 100), (70, 100)]


@pytest.fixture(params=[True, False], ids=["figure", "screen"])
def paint(request, qapp):
    """Calls one of a sketch's methods on a white page, and gives its (down, across, RGB)."""

    def painted(method, *arguments, **options):
        page = QImage(200, 150, QImage.Format.Format_RGB32)
        page.fill(0xFFFFFFFF)
        with QPainter(page) as painter:
            getattr(Sketch(painter, LENS, LIGHT, request.param), method)(*arguments, **options)
        return np.array(page.constBits()).reshape(150, 200, 4)[..., 2::-1]

    return painted


def inked(page):
    """The (x, y) middles of the pixels that are nearer dark than white."""
    return np.argwhere(page.min(axis=2) < 160)[:, ::-1] + 0.5


def test_the_lens_puts_greater_values_to_the_right_and_higher_up():
    spots, pixels = [(-1, 16), (3, 10), (0, 12)], [(0, 0), (200, 150), (50, 100)]
    assert np.allclose(LENS.px(spots), pixels)
    assert np.allclose(LENS.data(pixels), spots)


@pytest.mark.parametrize("tip", [(170, 75), (30, 75), (100, 10), (150, 135)])
def test_an_arrow_has_its_head_at_its_tip(paint, tip):
    tail = np.array([100, 75])
    length = np.hypot(*(tip - tail))
    way = (tip - tail) / length
    spots = inked(paint("arrow", tail, tip, Stroke(BLACK, 2))) - tail
    along, aside = spots @ way, np.abs(spots @ [way[1], -way[0]])
    assert (along.min(), along.max()) == pytest.approx((0, length), abs=2.5)
    assert aside[along < length - 15].max() < 1.6
    assert aside[along > length - 15].max() > 3
    assert aside[along > length - 3].max() < 1.6


def test_a_fill_leaves_its_hole_empty_as_a_recording_supposes(paint):
    page = paint("fill", [OUTER, HOLE], "#ff0000")
    expected = np.zeros((150, 200), dtype=bool)
    expected[20:130, 20:180], expected[50:100, 70:130] = True, False
    assert np.array_equal((page == [255, 0, 0]).all(axis=2), expected)
    recording = Recording(LENS, LIGHT, True)
    recording.fill([OUTER, HOLE], "#ff0000")
    spots = LENS.data(np.argwhere(np.ones_like(expected))[:, ::-1] + 0.5)
    assert np.array_equal(recording.fill_at(spots) == "#ff0000", expected.ravel())


def test_a_faint_fill_lets_the_page_show_through(paint):
    assert paint("fill", [OUTER], BLACK, 0.25)[75, 100] == pytest.approx([191] * 3, abs=1)


def test_hatching_covers_its_area_and_stays_inside_it(paint):
    dark = paint("hatch", [OUTER, HOLE], Stroke(BLACK)).min(axis=2) < 200
    allowed = np.zeros_like(dark)
    allowed[18:132, 18:182], allowed[52:98, 72:128] = True, False
    assert not dark[~allowed].any()
    for top, left in np.ndindex(11, 16):
        x, y = 20 + left * 10, 20 + top * 10
        assert dark[y : y + 10, x : x + 10].any() or (70 <= x < 130 and 50 <= y < 100)


@pytest.mark.parametrize("spots", [[(40, 110)], [(40, 110), (150, 30), (100, 60)]])
def test_markers_are_centred_where_they_are_asked_for(paint, spots):
    dark = inked(paint("markers", [*spots, (900, 40)], Marker("circle", 12, BLACK)))
    near = [np.hypot(*(dark - spot).T) < 7 for spot in spots]
    assert np.any(near, axis=0).all()
    for spot, own in zip(spots, near, strict=True):
        assert dark[own].mean(axis=0) == pytest.approx(spot, abs=0.3)
        assert own.sum() == pytest.approx(np.pi * 36, rel=0.15)


def test_a_marker_with_no_fill_is_a_ring(paint):
    dark = inked(paint("markers", [(50, 50), (150, 50)], Marker("circle", 30, "", BLACK, 2)))
    radii = np.hypot(np.abs(dark[:, 0] - 100) - 50, dark[:, 1] - 50)
    assert (radii.min(), radii.max()) == pytest.approx((14, 16), abs=0.6)


def test_each_class_has_a_shape_of_its_own(paint):
    pages = {shape: paint("markers", [(50, 50)], Marker(shape, 20, BLACK)) for shape in SHAPES}
    assert len({page.tobytes() for page in pages.values()}) == len(LIGHT.classes)
    assert inked(pages["triangle"])[:, 1].min() < inked(pages["down"])[:, 1].min()


def test_an_edge_runs_right_across_the_plot_where_the_sum_is_zero(paint):
    dark = inked(paint("edge", LENS.half([0.5, -1, 12]), Stroke(BLACK, 2)))
    x, y = LENS.data(dark).T
    assert np.abs(0.5 * x - y + 12).max() < 0.06
    assert (x.min(), x.max()) == pytest.approx((-1, 3), abs=0.03)


def test_a_dashed_line_has_gaps_and_a_solid_one_has_none(paint):
    solid, dashed = (
        len(inked(paint("line", [(10, 50), (190, 50)], Stroke(BLACK, 2, pattern))))
        for pattern in ("solid", "dashed")
    )
    assert solid == 360
    assert 150 < dashed < 250


def test_segments_are_not_joined_to_each_other(paint):
    ends = [[(10, 20), (90, 20)], [(110, 120), (190, 120)]]
    dark = inked(paint("segments", ends, Stroke(BLACK, 2)))
    assert len(dark) == 320
    assert np.abs(dark[:, 1] - np.where(dark[:, 0] < 100, 20, 120)).max() < 1


def test_an_image_is_laid_out_from_the_top_left_in_rows(paint):
    cells = np.array([[0xFFFF0000, 0xFF00FF00, 0], [0xFF0000FF, 0, 0xFF000000]], dtype=np.uint32)
    assert paint("image", cells, 20)[10:50:20, 10:70:20].tolist() == [
        [[255, 0, 0], [0, 255, 0], [255, 255, 255]],
        [[0, 0, 255], [255, 255, 255], [0, 0, 0]],
    ]
