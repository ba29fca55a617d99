"""Short ways to write points and settings in tests."""

from perceptron_lab.core.experiment.options import with_texts
from perceptron_lab.core.experiment.points import Points
from perceptron_lab.core.experiment.settings import Settings

CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]
AND = Points.of(CORNERS, [0, 0, 0, 1])
NOR = Points.of(CORNERS, [1, 0, 0, 0])
XOR = Points.of(CORNERS, [0, 1, 1, 0])


def points(*rows):
    """Points from (x1, …, label) rows."""
    return Points.of([row[:-1] for row in rows], [row[-1] for row in rows])


def settings(**texts):
    """Settings written as on the command line. As on paper, the start is zero and the rate 1."""
    return with_texts(Settings(), {"start": "zero", "rate": "1"} | texts)
