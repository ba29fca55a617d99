"""Making points from the chosen columns of a table, and listing the rows that are skipped."""

from dataclasses import dataclass, replace

import numpy as np

from ....core.experiment.points import MAX_CLASSES, MAX_COLUMNS, MAX_MAGNITUDE, UNLABELLED, Points
from ....core.numbers.arrays import Ints, Mask
from ....core.numbers.decimals import counted
from ...errors import FileError, blaming
from ..limits import MAX_LISTED
from ..parsing.cells import UNKNOWN, folded, is_missing, quoted, two_way_mark
from ..parsing.column import Column
from ..parsing.table import Skipped, Table
from ..parsing.vocabulary import PAIRS, TEST
from .choice import Choice, check_classes, complete_rows, declared_choice

_NOTED = 5
_OTHER = UNLABELLED - 1


@dataclass(frozen=True)
class Imported:
    """The points, and the rows that gave none. `skipped` lists only the first of those."""

    points: Points
    values: bool
    skipped_count: int
    skipped: tuple[Skipped, ...]
    remarks: tuple[str, ...] = ()

    def notes(self) -> list[str]:
        """Sentences that tell the user what was not taken as it stood."""
        notes = list(self.remarks)
        if self.skipped_count:
            listed = [f"line {line:,} ({reason})" for line, reason in self.skipped[:_NOTED]]
            if self.skipped_count > len(listed):
                listed.append(f"and {self.skipped_count - len(listed):,} more")
            notes.insert(0, f"Skipped {counted(self.skipped_count, 'row')}: {', '.join(listed)}.")
        return notes


def extract(table: Table, choice: Choice) -> Imported:
    """The points that this choice of columns gives."""
    axes = (*choice.inputs, choice.target) if choice.values else choice.inputs
    _check(table, choice, axes)
    usable = np.ones(len(table), np.bool_)
    for at in axes:
        usable &= np.abs(table.columns[at].numbers) <= MAX_MAGNITUDE
    target = table.columns[choice.target]
    remarks = list(table.notes)
    classes: tuple[str, ...] = ("0", "1")
    labels: Ints = np.zeros(len(table), np.int8)
    kept = usable
    if not choice.values:
        classes, labels = _classify(table, choice)
        kept = usable & (labels != _OTHER)
        if (usable & ~kept).any():
            usable = usable & (kept | _labelled(target))
        remarks += _remarks(labels, usable, kept)
    bad = np.flatnonzero(~usable)
    skipped = [
        Skipped(int(table.lines[row]), _reason(table, axes, choice.target, row))
        for row in bad[:MAX_LISTED].tolist()
    ]
    skipped = sorted([*skipped, *table.ragged])[:MAX_LISTED]
    if not kept.any():
        cause = f" (line {skipped[0].line:,}: {skipped[0].reason})" if skipped else ""
        raise FileError(table.source, f"no row gives a point with these columns{cause}")
    rows = slice(None) if kept.all() else kept
    held_out = np.zeros(len(table), np.bool_)
    if table.set_column not in (None, choice.target):
        held_out = table.columns[table.set_column or 0].holding(TEST)
    points = Points(
        np.column_stack([table.columns[at].numbers[rows] for at in axes]),
        labels[rows],
        held_out[rows],
        tuple(table.names[at] for at in axes),
        "label" if choice.values else table.names[choice.target],
        classes,
    )
    count = len(bad) + table.ragged_count
    values = choice.values
    if (declared := table.declaration) and choice == declared_choice(table):
        values, classes = declared.values, (*declared.classes, *classes[len(declared.classes) :])
        with blaming(table.source):
            points = replace(points, names=declared.names, target=declared.target, classes=classes)
    return Imported(points, values, count, tuple(skipped), tuple(remarks))


def _check(table: Table, choice: Choice, axes: tuple[int, ...]) -> None:
    if not choice.inputs:
        raise FileError(table.source, "needs at least one column of numbers as an input")
    if not all(0 <= at < len(table.columns) for at in (*axes, choice.target)):
        raise FileError(table.source, f"has only {len(table.columns)} columns")
    if len(axes) > MAX_COLUMNS:
        raise FileError(table.source, f"a point can have at most {MAX_COLUMNS} coordinates")
    if choice.classes is not None and not choice.values:
        count = len(choice.classes)
        if not 1 <= count <= MAX_CLASSES or len(set(map(folded, choice.classes))) < count:
            raise FileError(table.source, f"choose up to {MAX_CLASSES} different classes")


def _classify(table: Table, choice: Choice) -> tuple[tuple[str, ...], Ints]:
    """The classes, and each row's index in them."""
    found = choice.classes
    if found is None:
        complete = complete_rows(table, choice.inputs, choice.target)
        check_classes(table, choice.target, complete)
        found = tuple(complete.labels())
    classes = _at_least_two(found)
    column = table.columns[choice.target]
    # Adding masks is several times faster than assigning through them.
    labels = column.unknown().view(np.int8) + np.int8(_OTHER)
    for label in found:
        labels += column.holding(label).view(np.int8) * np.int8(classes.index(label) - _OTHER)
    return classes, labels


def _at_least_two(found: tuple[str, ...]) -> tuple[str, ...]:
    if len(found) != 1:
        return found or PAIRS[0]
    key = folded(found[0])
    for pair in PAIRS:
        if key in pair:
            return tuple(found[0] if side == key else side for side in pair)
    return found[0], "another" if key == "other" else "other"


def _labelled(column: Column) -> Mask:
    return np.array([True, *map(bool, column.keys[1:])])[column.codes]


def _remarks(labels: Ints, usable: Mask, kept: Mask) -> list[str]:
    remarks = []
    if others := int(np.count_nonzero(usable & ~kept)):
        remarks.append(f"Left out {counted(others, 'row')} of other classes.")
    if unknown := int(np.count_nonzero(kept & (labels == UNLABELLED))):
        remarks.append(f"Read {counted(unknown, 'row')} with the label {UNKNOWN} as unlabelled.")
    return remarks


def _reason(table: Table, axes: tuple[int, ...], target: int, row: int) -> str:
    for at in axes:
        column, name = table.columns[at], table.names[at]
        cell = column.text(row)
        if abs(column.numbers[row]) > MAX_MAGNITUDE:
            return f"{name} is beyond ±{MAX_MAGNITUDE:g}"
        if not column.codes[row]:
            continue
        if cell == UNKNOWN or is_missing(cell):
            return f"{name} is missing"
        if mark := two_way_mark(cell):
            readings = f"{cell.replace(mark, '.')} or {cell.replace(mark, '')}"
            return f"{name} is {quoted(cell)}, which could be {readings}"
        return f"{name} is {quoted(cell)}, not a number"
    return f"{table.names[target]} is missing"
