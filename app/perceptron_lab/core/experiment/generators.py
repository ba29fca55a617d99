"""Seeded sets of points, and seeded noise."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
from numpy.random import Generator

from ..numbers.arrays import Floats, Ints
from ..numbers.decimals import read_number, write_number
from .options import Checked, Option, choice, declare, whole
from .points import MAX_MAGNITUDE, UNLABELLED, Points
from .settings import MAX_SEED


def _sides(rng: Generator, labels: Ints, gap: float) -> Floats:
    along = rng.uniform(-3, 3, len(labels))
    across = (2 * labels - 1) * (gap / 2 + rng.uniform(0.01, 2, len(labels)))
    angle = rng.uniform(0.5, 1.1)
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    return np.asarray(np.column_stack([along, across]) @ turn + rng.uniform(-0.4, 0.4, 2))


def _clouds(rng: Generator, labels: Ints, gap: float) -> Floats:
    centres = np.outer(2 * labels - 1, [0.8, 0.6]) * (0.6 + gap / 2)
    return centres + rng.normal(0, 0.8, (len(labels), 2))


def _quadrants(rng: Generator, labels: Ints, gap: float) -> Floats:
    across = rng.choice([-1, 1], len(labels))
    signs = np.column_stack([across, across * (1 - 2 * labels)])
    return np.asarray(signs * (gap / 2 + rng.uniform(0.01, 2.4, (len(labels), 2))))


def _around(angles: Floats, radii: Floats | float) -> Floats:
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def _ring(rng: Generator, labels: Ints, gap: float) -> Floats:
    share = rng.random(len(labels))
    radii = np.where(labels == 1, 1.3 * np.sqrt(share), 1.3 + gap + 0.8 * share)
    return _around(rng.uniform(0, 2 * np.pi, len(labels)), radii)


def _moons(rng: Generator, labels: Ints, gap: float) -> Floats:
    thickness = max(2 - gap, 0.05) / 2
    arcs = _around(
        rng.uniform(0, np.pi, len(labels)), 2 + rng.uniform(-thickness, thickness, len(labels))
    )
    return np.asarray((arcs - [1, 0.5]) * (2 * labels - 1)[:, None])


def _three(rng: Generator, labels: Ints, gap: float) -> Floats:
    centres = _around(labels * 2 * np.pi / 3 + 1.3, 1.3 + gap * 0.7)
    return centres + _around(
        rng.uniform(0, 2 * np.pi, len(labels)), np.sqrt(rng.random(len(labels)))
    )


# Each shape's title, its number of classes, and the positions that it gives to labelled points.
SHAPES: dict[str, tuple[str, int, Callable[[Generator, Ints, float], Floats]]] = {
    "sides": ("Two sides of a line", 2, _sides),
    "clouds": ("Two clouds", 2, _clouds),
    "quadrants": ("Four quadrants (XOR)", 2, _quadrants),
    "ring": ("A ring round a disc", 2, _ring),
    "moons": ("Two moons", 2, _moons),
    "three": ("Three groups", 3, _three),
}


def _read_gap(text: str) -> Fraction:
    if not 0 <= (gap := read_number(text)) <= 10:
        raise ValueError("it must be from 0 to 10")
    return gap


_SEED = whole("Seed", "the same seed gives the same points", 0, MAX_SEED)


@dataclass(frozen=True)
class Recipe(Checked):
    """What to generate."""

    shape: str = declare(
        "sides", choice("Shape", "how the classes lie", {k: v[0] for k, v in SHAPES.items()})
    )
    count: int = declare(40, whole("Points", "how many points", 2, 2_000_000))
    gap: Fraction = declare(
        Fraction(1), Option("Gap", "the room between the classes", _read_gap, write_number)
    )
    flipped: int = declare(0, whole("Label noise, %", "the share given a wrong label", 0, 50))
    seed: int = declare(0, _SEED)


@dataclass(frozen=True)
class Noise(Checked):
    """What to disturb."""

    flipped: int = declare(10, whole("Label noise, %", "the share given another label", 0, 100))
    shaken: int = declare(
        0, whole("Position noise, %", "as a share of each input's spread", 0, 100)
    )
    seed: int = declare(0, _SEED)


def generate(recipe: Recipe) -> Points:
    """Points with two decimals, or three when there are many."""
    _, classes, place = SHAPES[recipe.shape]
    rng = np.random.default_rng(recipe.seed)
    labels = rng.permutation(recipe.count) % classes
    spots = np.round(place(rng, labels, float(recipe.gap)), 2 if recipe.count <= 2000 else 3) + 0.0
    points = Points.of(spots, labels, classes=[str(k) for k in range(classes)])
    return disturb(points, Noise(recipe.flipped, 0, recipe.seed))


def disturb(points: Points, noise: Noise) -> Points:
    """With some labels changed and every position shaken."""
    rng = np.random.default_rng([noise.seed, 1])
    labelled, classes = np.flatnonzero(points.labels != UNLABELLED), len(points.classes)
    count = max(round(len(labelled) * noise.flipped / 100), int(noise.flipped > 0))
    rows = rng.permutation(labelled)[:count]
    points = points.relabelled(
        rows, (points.labels[rows] + rng.integers(1, classes, len(rows))) % classes
    )
    if not noise.shaken or not len(points):
        return points
    columns = []
    for column in points.coordinates.T:
        size = max(float(column.std()) or 1.0, 1e-100) * noise.shaken / 100
        digits = 1 - int(np.floor(np.log10(size)))
        columns.append(np.round(column + rng.normal(0, size, len(column)), digits))
    return replace(
        points, coordinates=np.clip(np.column_stack(columns), -MAX_MAGNITUDE, MAX_MAGNITUDE)
    )
