"""Choosing the input and target columns, by a guess or from the command's options."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ....core.experiment.points import MAX_CLASSES
from ...errors import FileError
from ..limits import MAX_LINE_BYTES
from ..parsing.cells import folded, quoted
from ..parsing.column import Column
from ..parsing.lines import split
from ..parsing.table import Table
from .roles import holds_classes, likely_inputs, likely_target


@dataclass(frozen=True)
class Choice:
    """The columns to use as inputs and as the target, counted from 0.

    `classes` are the labels to keep, class 0 first; None keeps all.
    With `values`, the target is a real number to fit and there are no classes.
    """

    inputs: tuple[int, ...]
    target: int
    classes: tuple[str, ...] | None = None
    values: bool = False


def declared_choice(table: Table) -> Choice | None:
    """The choice that an exported table declares."""
    if (declared := table.declaration) is None:
        return None
    count = len(declared.names)
    if declared.classes:
        # Rows of a new class may have been added since.
        column = complete_rows(table, range(count), count)
        check_classes(table, count, column)
        known = {folded(label) for label in declared.labels}
        added = [label for label in column.labels() if folded(label) not in known]
        return Choice(tuple(range(count)), count, (*declared.labels, *added))
    return Choice(tuple(range(count - 1)), count - 1, None, True)


def guess(table: Table, values: bool = False) -> tuple[Choice, bool]:
    """A first guess, and whether the table can be opened with it and no question."""
    if declared := declared_choice(table):
        return declared, True
    target, sure_target = likely_target(table, values)
    inputs, sure_inputs = likely_inputs(table, target)
    chosen = tuple(inputs[:2])
    sure = sure_target and sure_inputs
    column = complete_rows(table, chosen, target)
    if column.numeric and (_takes_values(column) if values else not holds_classes(column)):
        # Ten digits may well be ten classes, of which some must be picked.
        few = not column.has_more_labels_than(min(20, len(table) // 5))
        return Choice(chosen, target, None, True), sure and (values or not few)
    if column.has_more_labels_than(MAX_CLASSES):
        return Choice(chosen, target, tuple(column.labels())[:2]), False
    return Choice(chosen, target), sure


def choose(
    table: Table, inputs: str | None, target: str | None, classes: str | None, values: bool = False
) -> Choice:
    """The choice that --inputs, --target and --classes make. What they leave open must be clear."""
    unasked = (inputs, target, classes) == (None, None, None)
    if unasked and (declared := declared_choice(table)) and (values or not declared.values):
        return declared
    given = () if inputs is None else _columns(table, inputs)
    if target is None:
        aim, sure = likely_target(table, values and classes is None, given)
        if not sure:
            raise _question(table, "choose the target with --target, and inputs with --inputs")
    else:
        aim = _column(table, target, "--target")
    if inputs is None:
        likely, sure = likely_inputs(table, aim)
        if not sure:
            example = ",".join(str(at + 1) for at in likely[:2] or [0])
            ask = "choose the columns with --inputs and --target, by name or by number, such as"
            raise _question(table, f"{ask} --inputs {example} --target {aim + 1}")
        given = tuple(likely)
    if aim in given:
        raise _question(table, f"{quoted(table.names[aim])} is in both --inputs and --target")
    column = complete_rows(table, given, aim)
    if classes is not None:
        return Choice(given, aim, _classes(table, aim, classes))
    if values and column.numeric and _takes_values(column):
        return Choice(given, aim, None, True)
    check_classes(table, aim, column)
    if target is None and column.numeric and not holds_classes(column):
        cause = f"{quoted(table.names[aim])} holds measurements, not classes"
        raise _question(table, f"{cause}. Fit them with --rule delta, or name a --target")
    return Choice(given, aim)


def complete_rows(table: Table, inputs: Iterable[int], target: int) -> Column:
    """The target in the rows that have every input, so that a footer is not a class."""
    gaps = [table.columns[at].codes for at in inputs if table.columns[at].tally[0] < len(table)]
    column = table.columns[target]
    return column.taken(~np.any(gaps, axis=0)) if gaps else column


def check_classes(table: Table, target: int, column: Column) -> None:
    """Refuse a target with more labels than there can be classes."""
    if not column.has_more_labels_than(MAX_CLASSES):
        return
    count = len(column.distinct[0]) + len(column.spellings)
    start = f"{quoted(table.names[target])} has {count:,} different"
    end = f"pick up to {MAX_CLASSES} with --classes, or choose another column with --target"
    if column.numeric:
        raise _question(
            table, f"{start} numbers, too many for classes. Fit them with --rule delta, {end}"
        )
    raise _question(table, f"{start} labels ({_listed(list(column.labels()))}); {end}")


def _takes_values(column: Column) -> bool:
    return column.has_more_labels_than(2) or not set(column.distinct[0].tolist()) <= {0, 1}


def _items(option: str) -> list[str]:
    return [item for item in split(" ".join(option[:MAX_LINE_BYTES].splitlines()), ",") if item]


def _columns(table: Table, option: str) -> tuple[int, ...]:
    items = [option] if option in table.names else _items(option)
    return tuple(_column(table, item, "--inputs") for item in items or [option])


def _column(table: Table, item: str, option: str) -> int:
    if item in table.names:
        return table.names.index(item)
    numbers = [str(at + 1) for at in range(len(table.names))]
    for names in (numbers, [folded(name) for name in table.names]):
        if names.count(folded(item)) == 1:
            return names.index(folded(item))
    raise _question(table, f"there is no column {quoted(item)} for {option}")


def _classes(table: Table, target: int, option: str) -> tuple[str, ...]:
    labels = {folded(label): label for label in table.labels(target)}
    items = _items(option)
    for item in items or [option]:
        if folded(item) not in labels:
            raise FileError(
                table.source,
                f"{quoted(table.names[target])} has no label {quoted(item)} for --classes. "
                f"Its labels are {_listed(list(labels.values()))}",
            )
    chosen = tuple(labels[folded(item)] for item in items or [option])
    if len(set(chosen)) < len(chosen) or len(chosen) > MAX_CLASSES:
        raise FileError(table.source, f"--classes takes up to {MAX_CLASSES} different labels")
    return chosen


def _listed(items: Sequence[str]) -> str:
    more = f" and {len(items) - 12:,} more" if len(items) > 12 else ""
    return (", ".join(map(quoted, items[:12])) or "none") + more


def _content(column: Column) -> str:
    if column.numeric:
        return "numbers"
    return f"text, such as {quoted(column.first_word)}" if column.first_word else "empty"


def _question(table: Table, cause: str) -> FileError:
    listing = [
        f"{at + 1:>4}  {name[:60]} ({_content(table.columns[at])})"
        for at, name in enumerate(table.names[:100])
    ]
    if len(table.names) > 100:
        listing.append(f"      and {len(table.names) - 100} more")
    return FileError(table.source, "\n".join([f"{cause}. The columns are:", *listing]))
