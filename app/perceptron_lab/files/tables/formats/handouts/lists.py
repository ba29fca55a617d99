"""Python's lists and MATLAB's matrices, with or without names, as a Sheet."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from .....core.experiment.points import default_names
from ....progress import Progress
from ...limits import Refusal, check_size, check_variables
from ...parsing.cells import quoted
from ...parsing.sheet import Sheet
from ..arrays.converting import arrays_sheet
from ..arrays.names import Name
from ..arrays.shapes import Array
from .brackets import Group, Item, statements
from .rows import rows_text

ASSIGNMENT = r"\s*+([^\W\d][\w.]*+)\s*+=(?!=)"
_HARMLESS = re.compile(rf"(?:import|from|clear|clc|close)\b.*|{ASSIGNMENT}\s*+[-+\d.e]++|,")
_UNNAMED = "the list"


def lists_sheet(text: str, page: str | None, progress: Progress) -> Sheet:
    """The points in the text's lists. Any other statement is passed over, with a note."""
    variables, passed = _variables(text, lambda share: progress(0.7 * share))

    def finishing(share: float) -> None:
        progress(0.7 + 0.3 * share)

    groups = list(variables.values())
    if len(groups) == 1 and any(isinstance(item, Group) for item in groups[0].items or []):
        sheet = _list_sheet(groups[0], finishing)
    else:
        arrays = {name: _array(name, group, finishing) for name, group in variables.items()}
        sheet = arrays_sheet(arrays, page, finishing)
    lines = ", ".join(f"{line:,}" for line in passed[:10]) + ", …" * (len(passed) > 10)
    note = f"Only plain lists are read, so these lines were passed over: {lines}."
    return replace(sheet, notes=(*sheet.notes, *[note] * bool(passed)))


def _variables(text: str, progress: Progress) -> tuple[dict[str, Group], list[int]]:
    """Each list by its name, and the lines that were not understood. Bare rows make one list."""
    variables: dict[str, Group] = {}
    bare: list[Group] = []
    passed: dict[int, None] = {}
    for line, parts in statements(text, progress):
        words = "".join(part for part in parts if isinstance(part, str))
        groups = [part for part in parts if isinstance(part, Group)]
        assignment = re.match(ASSIGNMENT, words)
        name = assignment[1] if assignment else ""
        plain = not words[assignment.end() if assignment else 0 :].strip(", ")
        plain = plain and bool(groups) and all(group.items is not None for group in groups)
        needed = (
            Name.of(name).is_inputs or Name.of(name).is_labels if name else not words.strip(", ")
        )
        if "=" in words and re.split(r"[^\w.]", words, maxsplit=1)[0] in variables:
            raise Refusal(f"line {line:,} changes a list, but nothing is run. Write it out once")
        if plain and name:
            variables[name] = groups[0] if len(groups) == 1 else Group(line, list(groups))
            check_variables(len(variables))
        elif plain:
            bare += groups
        elif groups and needed and (name or not (variables or bare)):
            raise Refusal(f"line {line:,} would have to be worked out. Write its numbers out")
        elif groups or not _HARMLESS.fullmatch(words):
            passed[line] = None
    if bare:
        whole = len(bare) == 1 and all(isinstance(item, Group) for item in bare[0].items or [])
        variables[_UNNAMED] = bare[0] if whole else Group(1, list(bare))
    return variables, list(passed)


def _list_sheet(group: Group, progress: Progress) -> Sheet:
    """A row for each item. Those of the wrong length are left for the parser to report."""
    items = group.items or []
    rows = ((item.line if isinstance(item, Group) else 0, list(_cells(item))) for item in items)
    names = None
    if all(map(_is_labelled, items)):
        ((width, _),) = Counter(len(list(_cells(item))) for item in items[:200]).most_common(1)
        check_size(0, width)
        names = (*default_names(width - 1), "label")
    return Sheet(rows_text(rows, progress), "\t", names)


def _is_labelled(item: Item) -> bool:
    """Whether this is a pair of coordinates and a label, as ((1, 2), 1) is."""
    pair = item.items or [] if isinstance(item, Group) else []
    return len(pair) == 2 and isinstance(pair[0], Group) and len(list(_cells(pair[1]))) == 1


def _array(name: str, group: Group, progress: Progress) -> Array:
    rows: list[list[str]] = []
    for item in group.items or []:
        rows.append(list(_cells(item)))
        if len(rows) % 500 == 0:
            progress(0)
        if len(rows[-1]) != len(rows[0]):
            line = item.line if isinstance(item, Group) else group.line
            raise Refusal(f"line {line:,}: the rows of {quoted(name)} are not equally long")
    return np.array(rows, object)


def _cells(item: Item) -> Iterator[str]:
    if isinstance(item, str):
        yield item
    else:
        for inner in item.items or []:
            yield from _cells(inner)
