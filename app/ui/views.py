"""The table of panels: which card each belongs to, and when it applies."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Literal, TypeAlias

from ..core.problem import Problem
from .panel import Panel

Slot: TypeAlias = Literal["main", "upper", "lower"]


def panel_class(source: str) -> type[Panel]:
    """The class named as "module:Class", so that a panel is imported only when first shown."""
    module, name = source.split(":")
    found: type[Panel] = getattr(import_module(f".{module}", __package__), name)
    return found


@dataclass(frozen=True)
class ViewEntry:
    """One tab. `source` names its class."""

    slot: Slot
    tab: str
    source: str
    applies: Callable[[Problem], bool] = lambda _problem: True

    @property
    def kind(self) -> type[Panel]:
        """The panel's class."""
        return panel_class(self.source)


def _linear(problem: Problem) -> bool:
    return problem.rule.continuous


def _learns(problem: Problem) -> bool:
    return problem.rule.learn is not None


def _threshold(problem: Problem) -> bool:
    return _learns(problem) and not _linear(problem)


VIEWS = {
    "plane": ViewEntry("main", "Plane", "plots.plane:PlaneView"),
    "space": ViewEntry(
        "main",
        "3D",
        "plots.space:Space",
        lambda p: p.points.columns == 3 and p.features.to_inputs is not None,
    ),
    "hidden": ViewEntry(
        "upper",
        "Hidden",
        "plots.hidden_space:HiddenSpace",
        lambda p: p.features.gates is not None and not p.fitting,
    ),
    "slice": ViewEntry("upper", "Slice", "plots.weight_slice:WeightSlice", _threshold),
    "cone": ViewEntry(
        "upper", "3D cone", "plots.cone:Cone", lambda p: _threshold(p) and p.width == 3
    ),
    "contours": ViewEntry("upper", "Contours", "plots.surface:Contours", _linear),
    "section": ViewEntry("upper", "Section", "plots.surface:Section", _linear),
    "bowl": ViewEntry("upper", "3D bowl", "plots.surface:BowlView", _linear),
    "unit": ViewEntry("upper", "Unit", "plots.diagram:Diagram"),
    "mistakes": ViewEntry("lower", "Mistakes", "plots.epochs:Mistakes", _threshold),
    "error": ViewEntry("lower", "Error", "plots.epochs:Error", _linear),
    "weights": ViewEntry("lower", "Weights", "plots.epochs:Weights", _linear),
    "distance": ViewEntry(
        "lower",
        "Distance",
        "plots.distance:Distance",
        lambda p: _threshold(p) and p.settings.features != "polynomial",
    ),
    "degree": ViewEntry(
        "lower",
        "Degree",
        "plots.degree:Degree",
        lambda p: _learns(p) and p.settings.features == "polynomial",
    ),
    "table": ViewEntry("lower", "Table", "steps_table:StepsTable", _learns),
}


def views_for(slot: Slot, problem: Problem) -> list[str]:
    """The keys of the panels that apply, the usual one first."""
    return [key for key, entry in VIEWS.items() if entry.slot == slot and entry.applies(problem)]
