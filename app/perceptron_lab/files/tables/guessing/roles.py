"""Rules for guessing which column is the target and which are inputs."""

import numpy as np

from ....core.experiment.points import MAX_CLASSES
from ..parsing.cells import folded
from ..parsing.column import Column
from ..parsing.table import Table
from ..parsing.vocabulary import INDEX_NAMES, TARGET_NAMES

_NOT_INPUT_ROLES = {"i", "ignore", "m", "meta", "w", "weight"}


def holds_classes(column: Column) -> bool:
    """Whether a column has a few different words or whole numbers, or a few values that recur."""
    if column.has_more_labels_than(MAX_CLASSES):
        return False
    numbers, counts = column.distinct
    if not len(numbers):
        return bool(column.spellings or column.unknown().any())
    whole = (numbers == numbers.round()).all()
    return bool(whole or len(numbers) == 2 or counts.sum() >= 3 * len(numbers))


def likely_target(
    table: Table, values: bool = False, inputs: tuple[int, ...] = ()
) -> tuple[int, bool]:
    """The target among the columns that are not `inputs`, and whether it is beyond doubt."""
    free = [at for at in range(len(table.columns)) if at not in (*inputs, table.set_column)]
    free = [at for at in free if not _index(table, at)] or free
    free = [at for at in free if table.roles[at] not in _NOT_INPUT_ROLES] or free
    free = [at for at in free if _in_use(table.columns[at])] or free
    if not free:
        return len(table.columns) - 1, False
    first, last = table.columns[free[0]], table.columns[free[-1]]
    if declared := [at for at in free if table.roles[at] in ("c", "class")]:
        return declared[0], len(declared) == 1
    # In x,y,colour the y is an input, so a name counts only over a column of classes.
    named = [at for at in free if folded(table.header[at]) in TARGET_NAMES]
    named = [at for at in named if len(table.header[at]) > 1 and holds_classes(table.columns[at])]
    if named:
        return named[-1], True
    named_rows = len(table) > 2 and _words(first) and not _recurs(first)
    if len(free) == 3 and _words(first) and not named_rows and last.numeric and not inputs:
        return free[0], True
    worded = [at for at in free if _words(table.columns[at])]
    if not last.tally[0] and set(worded) - {free[0], free[-1]}:
        # One of them may be a column of remarks; the fullest is the likeliest label.
        return max(worded, key=lambda at: sum(table.labels(at).values())), False
    if holds_classes(last) and not _surer(first, last):
        return free[-1], True
    if values and last.numeric:
        return free[-1], True
    if holds_classes(first) and _recurs(first) and len(first.labels()) > 1:
        return free[0], last.numeric
    within = [at for at in free[1:-1] if holds_classes(table.columns[at])]
    within = [at for at in within if not table.columns[at].numeric or len(table) > 20]
    if within and last.numeric and len(free) > 3:
        return within[-1], False
    return free[-1], True


def likely_inputs(table: Table, target: int) -> tuple[list[int], bool]:
    """The columns that could be inputs, best first, and whether no other needs a look."""
    others = [at for at in range(len(table.columns)) if at not in (target, table.set_column)]
    others = [at for at in others if table.roles[at] not in _NOT_INPUT_ROLES] or others
    others = [at for at in others if not _index(table, at)] or others
    numeric = [at for at in others if table.columns[at].numeric]
    if len(numeric) < 2:
        # A second input may have been meant, and spoilt by units or by words for numbers.
        return numeric, len(numeric) == len(others) == 1
    varied = [at for at in numeric if not _constant(table.columns[at])]
    useful = [at for at in varied if not _counter(table.columns[at])]
    if len(useful) >= 2:
        # An index that repeats, as within groups, may still be an input but is a poor first guess.
        last = [at for at in useful if folded(table.header[at]) in INDEX_NAMES and len(useful) > 2]
        return [at for at in useful if at not in last] + last, len(useful) == 2
    if len(numeric) == 2:
        return numeric, True
    return (varied, True) if len(varied) == 2 else (numeric, False)


def _in_use(column: Column) -> bool:
    return bool(column.tally[0] or column.first_word)


def _recurs(column: Column) -> bool:
    return max(column.labels().values(), default=0) > 1


def _words(column: Column) -> bool:
    """Whether the column holds a few different words and no numbers."""
    return not column.tally[0] and holds_classes(column) and len(column.spellings) > 1


def _surer(first: Column, last: Column) -> bool:
    """Whether the last column has few values only because the table has few rows."""
    scattered = last.numeric and len(last.labels()) > 3 and not _recurs(last)
    return scattered and holds_classes(first) and len(first.labels()) == 2


def _index(table: Table, at: int) -> bool:
    """Whether the header marks the column as one that names or numbers the rows."""
    name, column = folded(table.header[at]), table.columns[at]
    if name in INDEX_NAMES or name.endswith(("_id", " id")):
        whole = (column.present == column.present.round()).all()
        return bool(whole) and (at == 0 or len(column.distinct[0]) == len(column.present))
    return at == 0 and not name and any(table.header)


def _constant(column: Column) -> bool:
    numbers = column.present
    return bool((numbers[:100] == numbers[0]).all() and (numbers == numbers[0]).all())


def _counter(column: Column) -> bool:
    """Whether the column counts the rows from 0 or 1, allowing for a few that were removed."""
    numbers = column.present
    if len(numbers) < 2 or numbers[0] not in (0, 1) or numbers[-1] > 1.1 * len(column.numbers):
        return False
    return bool((numbers == numbers.round()).all() and (np.diff(numbers) > 0).all())
