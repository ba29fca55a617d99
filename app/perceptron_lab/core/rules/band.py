"""A unit with two thresholds. It outputs 1 when 0 ≤ z < width, and does not learn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..numbers.arrays import Mask, Numbers
from ..wording.arithmetic import Beat
from .rule import Rule

if TYPE_CHECKING:
    from ..training.problem import Problem


def _fires(problem: Problem, z: Numbers, _wanted: Mask) -> Mask:
    width = float(problem.settings.band * problem.loop.weight_scale * problem.input_scale)
    inside: Mask = (z >= 0) & (z < width)
    return inside


BAND = Rule(
    "Band",
    None,
    _fires,
    lambda step: (step.weigh("z"),),
    outline=(Beat("Two thresholds", "the output is 1 only inside the band"),),
    uses=frozenset({"band"}),
    levels=lambda problem: (0.0, float(problem.settings.band)),
)
