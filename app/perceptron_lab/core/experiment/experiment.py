"""All that is saved and undone: the points, the settings and what is shown."""

from dataclasses import dataclass, field

from ..rules.conventions import Word
from .options import Checked, choice, declare, switch, whole
from .points import MAX_CLASSES, MAX_COLUMNS, Points
from .settings import Settings


class ProjectionKind(Word):
    """How more than two inputs are drawn."""

    SLICE = "slice", "Two inputs"
    ALONG = "along", "Along w"


@dataclass(frozen=True)
class View(Checked):
    """Choices that change the pictures but never the run. Counts start from 1."""

    hulls: bool = declare(False, switch("Hulls and Widest Gap", "the widest-gap line and hulls"))
    pocket: bool = declare(False, switch("Best Line So Far", "the line with fewest errors yet"))
    averaged: bool = declare(False, switch("Averaged Line", "the mean of all weights so far"))
    unit: int = declare(1, whole("Unit", "the output unit to follow", 1, MAX_CLASSES))
    across: int = declare(1, whole("Across", "the input drawn across", 1, MAX_COLUMNS))
    up: int = declare(2, whole("Up", "the input drawn upwards", 1, MAX_COLUMNS))
    projection: ProjectionKind = declare(
        ProjectionKind.SLICE,
        choice("Projection", "how more than two inputs are drawn", ProjectionKind.titles()),
    )


@dataclass(frozen=True)
class Experiment:
    """One piece of work. `pinned` holds the settings of a second run, kept for comparison.

    `hand_table` is a table of steps that the user worked by hand, as it was typed or pasted.
    """

    points: Points = field(default_factory=Points.empty)
    settings: Settings = field(default_factory=Settings)
    view: View = field(default_factory=View)
    pinned: Settings | None = None
    hand_table: str = ""
