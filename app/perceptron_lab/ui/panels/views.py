"""The table of panels: which card each belongs to, and when it applies."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ...core.analysis.solutions import has_globe
from ...core.experiment.settings import FeatureKind
from ...core.training.dataset import Dataset
from ..kit.panel import Panel
from ..plots.charts.degree import Degree
from ..plots.charts.distance import Distance
from ..plots.charts.epochs import Error, Weights
from ..plots.charts.mistakes import Mistakes
from ..plots.points.hidden_space import HiddenSpace
from ..plots.points.plane import PlaneView
from ..plots.points.space import Space
from ..plots.unit_diagram import UnitDiagram
from ..plots.weights.cone import Cone
from ..plots.weights.error_surface import BowlView, Contours, Section
from ..plots.weights.globe import Globe
from ..plots.weights.weight_bars import WeightBars
from ..plots.weights.weight_slice import WeightSlice
from .steps_table import StepsTable

Slot: TypeAlias = Literal["main", "upper", "lower"]


@dataclass(frozen=True)
class ViewEntry:
    """One tab, and the class of its panel."""

    slot: Slot
    tab: str
    kind: type[Panel]
    applies: Callable[[Dataset], bool] = lambda _data: True


def _is_polynomial(data: Dataset) -> bool:
    return data.settings.features is FeatureKind.POLYNOMIAL


def _has_bound(data: Dataset) -> bool:
    return data.settings.rule.convergence_theorem and not _is_polynomial(data)


def _is_solid(data: Dataset) -> bool:
    return data.points.columns == 3 and data.features.to_inputs is not None


VIEWS = {
    "plane": ViewEntry("main", "Plane", PlaneView),
    "space": ViewEntry("main", "3D", Space, _is_solid),
    "hidden": ViewEntry("upper", "Hidden", HiddenSpace, lambda d: d.features.gates is not None),
    "globe": ViewEntry("upper", "Globe", Globe, has_globe),
    "cone": ViewEntry("upper", "Cone", Cone, has_globe),
    "bars": ViewEntry("upper", "Bars", WeightBars, lambda d: d.free > 2 and not has_globe(d)),
    "slice": ViewEntry("upper", "Slice", WeightSlice),
    "contours": ViewEntry("upper", "Contours", Contours),
    "section": ViewEntry("upper", "Section", Section),
    "bowl": ViewEntry("upper", "3D bowl", BowlView),
    "unit": ViewEntry("upper", "Unit", UnitDiagram),
    "mistakes": ViewEntry("lower", "Mistakes", Mistakes),
    "error": ViewEntry("lower", "Error", Error),
    "weights": ViewEntry("lower", "Weights", Weights),
    "distance": ViewEntry("lower", "Distance", Distance, _has_bound),
    "degree": ViewEntry("lower", "Degree", Degree, _is_polynomial),
    "table": ViewEntry("lower", "Table", StepsTable),
}


def views_for(slot: Slot, data: Dataset) -> list[str]:
    """The keys of the panels that the unit offers and the data allow, the usual one first."""
    offered = (key for key in VIEWS if key in data.unit.views and VIEWS[key].slot == slot)
    return [key for key in offered if VIEWS[key].applies(data)]
