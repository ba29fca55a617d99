"""The table of panels: which card each belongs to, and when it applies."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ...core.training.problem import Problem
from ..kit.panel import Panel
from ..plots.charts.degree import Degree
from ..plots.charts.distance import Distance
from ..plots.charts.epochs import Error, Mistakes, Weights
from ..plots.points.hidden_space import HiddenSpace
from ..plots.points.plane import PlaneView
from ..plots.points.space import Space
from ..plots.unit_diagram import UnitDiagram
from ..plots.weights.cone import Cone
from ..plots.weights.error_surface import BowlView, Contours, Section
from ..plots.weights.weight_slice import WeightSlice
from .steps_table import StepsTable

Slot: TypeAlias = Literal["main", "upper", "lower"]


@dataclass(frozen=True)
class ViewEntry:
    """One tab, and the class of its panel."""

    slot: Slot
    tab: str
    kind: type[Panel]
    applies: Callable[[Problem], bool] = lambda _problem: True


def _linear(problem: Problem) -> bool:
    return problem.rule.continuous


def _learns(problem: Problem) -> bool:
    return problem.rule.learn is not None


def _threshold(problem: Problem) -> bool:
    return _learns(problem) and not _linear(problem)


VIEWS = {
    "plane": ViewEntry("main", "Plane", PlaneView),
    "space": ViewEntry(
        "main",
        "3D",
        Space,
        lambda p: p.points.columns == 3 and p.features.to_inputs is not None,
    ),
    "hidden": ViewEntry(
        "upper",
        "Hidden",
        HiddenSpace,
        lambda p: p.features.gates is not None and not p.fitting,
    ),
    "slice": ViewEntry("upper", "Slice", WeightSlice, _threshold),
    "cone": ViewEntry("upper", "3D cone", Cone, lambda p: _threshold(p) and p.width == 3),
    "contours": ViewEntry("upper", "Contours", Contours, _linear),
    "section": ViewEntry("upper", "Section", Section, _linear),
    "bowl": ViewEntry("upper", "3D bowl", BowlView, _linear),
    "unit": ViewEntry("upper", "Unit", UnitDiagram),
    "mistakes": ViewEntry("lower", "Mistakes", Mistakes, _threshold),
    "error": ViewEntry("lower", "Error", Error, _linear),
    "weights": ViewEntry("lower", "Weights", Weights, _linear),
    "distance": ViewEntry(
        "lower",
        "Distance",
        Distance,
        lambda p: _threshold(p) and p.settings.features != "polynomial",
    ),
    "degree": ViewEntry(
        "lower",
        "Degree",
        Degree,
        lambda p: _learns(p) and p.settings.features == "polynomial",
    ),
    "table": ViewEntry("lower", "Table", StepsTable, _learns),
}


def views_for(slot: Slot, problem: Problem) -> list[str]:
    """The keys of the panels that apply, the usual one first."""
    return [key for key, entry in VIEWS.items() if entry.slot == slot and entry.applies(problem)]
