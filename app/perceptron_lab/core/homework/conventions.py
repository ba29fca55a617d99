"""The ways in which books differ, and their combinations from the nearest to the farthest."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import product

from ..experiment.presets import applicable
from ..experiment.settings import StartKind
from ..numbers.decimals import write_number
from ..training.dataset import Dataset
from ..training.problem import Problem
from ..wording.naming import in_own_names
from .headings import weight_of

# These two are ways of writing a table down, for which there is no setting.
BEFORE, BARE_SUM = ("weights", "before"), ("z", "bare")

_NAMES = {
    ("notation", "theta"): "the threshold θ = −b (theta) is written in place of the bias b",
    ("notation", "b"): "the bias b is written in place of the threshold θ = −b",
    BEFORE: "the weights are listed before each step, not after it",
    ("tie", "one"): "a tie (z = 0) outputs class 1",
    ("tie", "zero"): "a tie (z = 0) outputs class 0",
    ("tie", "mistake"): "a tie (z = 0) is always a mistake",
    ("targets", "zero-one"): "the targets are 0 and 1",
    ("targets", "plus-minus"): "the targets are −1 and +1",
    ("targets", "plus-minus-single"): "the targets are −1 and +1, with steps of η·y·x",
    ("bias", "learned"): "the bias is learned",
    ("bias", "fixed"): "the bias is fixed at its starting value",
    ("bias", "none"): "there is no bias",
    BARE_SUM: "the sum leaves out the bias, and is compared with the threshold",
}


@dataclass(frozen=True)
class Convention:
    """How a table departs from the settings, as (subject, choice) pairs."""

    changes: tuple[tuple[str, str], ...] = ()

    def switch(self, problem: Problem) -> dict[str, str]:
        """The settings, as texts, that follow this convention."""
        texts = dict(change for change in self.changes if change not in (BEFORE, BARE_SUM))
        start = problem.settings.start
        if (
            "bias" in texts
            and not isinstance(start, StartKind)
            and len(start) == problem.data.width - 1
        ):
            # Only a unit with no bias may leave it out of the start.
            texts["start"] = ", ".join(map(write_number, problem.given_start[0]))
        return texts

    def names(self, data: Dataset) -> tuple[str, ...]:
        """Each departure in words."""
        doubled = {} if data.unit.linear else {("targets", "plus-minus"): ", with double steps"}
        return tuple(
            in_own_names(data, _NAMES[change]) + doubled.get(change, "") for change in self.changes
        )


def other_conventions(data: Dataset, columns: Collection[str]) -> Iterator[Convention]:
    """Those that could change these columns, with the fewest departures first."""
    settings, weights = data.settings, set(map(weight_of, columns))
    shows_bias = bool(weights & {"b", "theta"})
    subjects = {"bias"} | (applicable(settings) & {"tie", "targets"})
    changes = [
        (name, choice)
        for name, choice in _NAMES
        if (name in subjects or (name == "notation" and shows_bias))
        and str(getattr(settings, name)) != choice
    ]
    if not shows_bias:
        # A bias fixed at 0 and no bias give the same numbers; the table shows which was meant.
        changes.sort(key=lambda change: change == ("bias", "fixed"))
    if weights & set(columns):
        changes.insert(0, BEFORE)
    if "z" in columns and not data.unit.linear:
        changes.append(BARE_SUM)
    choices: dict[str, list[int | None]] = {}
    for at, (name, _) in enumerate(changes):
        choices.setdefault(name, [None]).append(at)
    picks = (sorted(at for at in pick if at is not None) for pick in product(*choices.values()))
    for pick in sorted(filter(None, picks), key=lambda pick: (len(pick), pick)):
        yield Convention(tuple(changes[at] for at in pick))
