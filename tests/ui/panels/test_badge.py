"""The badge that says whether the points can be separated."""

from tests.driving import load
from tests.make import CORNERS
from tests.oracle import solvable
from tests.recording import Case, scattered

AND, XOR = [0, 0, 0, 1], [0, 1, 1, 0]


def badge(window, case):
    load(window, case.points, **case.texts)
    return window.stage.badge.text(), window.stage.badge.property("tone")


def test_the_badge_has_a_green_tick_exactly_when_some_weights_get_every_point_right(window):
    cases = [scattered(seed, 6, flipped=seed % 3, tested=2) for seed in range(6)]
    cases += [
        Case(CORNERS, AND, bias="none"),
        Case(CORNERS, AND, bias="fixed", start="0,0,-1"),
        Case(CORNERS, AND, bias="fixed", start="0,0,1"),
        *(Case(CORNERS, [0, 1, 1, 1], bias="none", tie=tie) for tie in ("one", "zero", "mistake")),
        Case(CORNERS, XOR),
        Case(CORNERS, XOR, features="product"),
        Case(CORNERS, XOR, features="squares"),
        Case(CORNERS, XOR, features="hidden", hidden="1,1,-0.5,1,1,-1.5"),
    ]
    for case in cases:
        rows, labels = case.x[case.trained, :-1].tolist(), case.labels[case.trained]
        bias = None if case.given.bias == "learned" else case.exact[0][0, -1]
        expected = ("✓", "good") if solvable(rows, labels, case.given.tie, bias) else ("✕", "bad")
        text, tone = badge(window, case)
        assert (text[0], tone) == expected, case.texts
        blames_bias = expected[0] == "✕" and solvable(rows, labels)
        assert ("bias" in text) == blames_bias, case.texts


def test_a_band_earns_its_badge_only_by_getting_every_point_right(window):
    narrow, wide = (Case(CORNERS, XOR, rule="band", band=b, start="1,1,-0.5") for b in "12")
    assert badge(window, narrow) == ("✓ The band gets every point right", "good")
    assert badge(window, wide)[0] == ""
