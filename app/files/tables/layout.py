"""Where a table starts, how wide it is and what its columns are called, from its first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from .cells import Notation, decimal_marks, folded, is_number, is_word, quoted, two_way_mark
from .limits import Refusal, check_size
from .lines import comment, filled, find_separator, line_count, numbered, split
from .sheet import Sheet
from .vocabulary import TARGET_NAMES

_SAMPLE_LINES = 200
_SAMPLE_BYTES = 200_000
_ORANGE_TYPE = re.compile(r"|[cdst]|continuous|discrete|string|time|text|\S+( \S+)+")
_ORANGE_ROLE = re.compile(r"|[cimw]|class|ignore|meta|weight|\S+=.*")
_UNIT = re.compile(r"|-|\(.*\)|\[.*\]")


class Row(NamedTuple):
    """A line of the sample."""

    line: int
    cells: list[str]


@dataclass(frozen=True)
class Layout:
    """Rows start after line `start` and have `least` to `len(names)` cells; a name may be ""."""

    separator: str
    notation: Notation
    start: int
    least: int
    names: tuple[str, ...]
    roles: tuple[str, ...]
    numeric: tuple[bool, ...]
    notes: tuple[str, ...]


def sample_of(sheet: Sheet) -> tuple[str, list[Row], list[Row]]:
    """The separator, the first rows, and the comments above them split as if they were rows."""
    lines: list[tuple[int, str]] = []
    comments: list[tuple[int, str]] = []
    size = 0
    for number, line in numbered(sheet.data):
        if (remark := comment(line)) is not None:
            comments = comments if lines else [*comments[-9:], (number, remark)]
        elif line.strip(' \t,;|"'):
            lines.append((number, line))
            size += len(line)
            if len(lines) == _SAMPLE_LINES or size > _SAMPLE_BYTES:
                break
    separator = sheet.separator or find_separator([line for _, line in lines])
    return (
        separator,
        [Row(number, split(line, separator)) for number, line in lines],
        [Row(number, split(line, separator)) for number, line in comments],
    )


def find_layout(sheet: Sheet) -> Layout:
    """The layout of a sheet from any format."""
    separator, rows, comments = sample_of(sheet)
    check_size(0, max((filled(row.cells) for row in rows), default=0))
    body = [row for row in rows if len(row.cells) > 1 and any(map(is_number, row.cells))]
    if not body:
        raise Refusal("has no rows of numbers. Each row needs one or more inputs and a label")
    room = _usual([len(row.cells) for row in body])
    least = _usual([filled(row.cells) for row in body])
    width = max(count for row in body if (count := filled(row.cells)) <= max(room, least))
    body = [row for row in body if least <= len(row.cells) and filled(row.cells) <= width]
    notes = list(sheet.notes)
    roles: list[str]
    if sheet.names is not None:
        start, names, roles = 0, list(sheet.names), []
        least = len(names)
    else:
        start, names, roles = _heading(rows, body, comments, width, sheet.data, notes)
        body = [row for row in body if row.line > start]
        names = _aligned(names, body, width, room)
        # The last column may be empty all through the sample and filled further down.
        names += [""] * (room - len(names))
    check_size(0, len(names))
    return Layout(
        separator,
        _notation(body, separator, sheet.decimal_point, notes),
        start,
        min(least, len(names)),
        tuple(names),
        tuple(roles + [""] * len(names))[: len(names)],
        tuple(_numeric(body, len(names))),
        tuple(notes),
    )


def _usual(counts: Sequence[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count))


def _column(rows: Sequence[Row], column: int) -> list[str]:
    return [row.cells[column] for row in rows if column < len(row.cells)]


def _numeric(rows: Sequence[Row], width: int) -> list[bool]:
    columns = (_column(rows[:50], column) for column in range(width))
    return [sum(map(is_number, cells)) > sum(map(is_word, cells)) for cells in columns]


def _heading(
    rows: list[Row], body: list[Row], comments: list[Row], width: int, data: bytes, notes: list[str]
) -> tuple[int, list[str], list[str]]:
    """The last line above the data, the names, and the roles that an Orange file gives."""
    if len(body) > 1 and (_holds_names(body[0], body[1:], width) or _counts(body, data)):
        notes.append(f"Line {body[0].line} was read as a heading, not as a point.")
        body = body[1:]
    above = [row for row in rows if row.line < body[0].line]
    numeric = _numeric(body, width)
    roles: list[str] = []
    start = 0
    for at, row in enumerate(above[1:], 1):
        if _orange_types(row.cells):
            start = row.line
            if at + 1 < len(above) and all(map(_ORANGE_ROLE.fullmatch, above[at + 1].cells)):
                start, roles = above[at + 1]
            return start, above[at - 1].cells, roles
    headers = [row for row in above if _could_name(row.cells, numeric)]
    if headers:
        named = [row for row in headers if not all(map(_UNIT.fullmatch, row.cells))] or headers
        header = max(reversed(named), key=lambda row: min(sum(map(bool, row.cells)), width))
        return headers[-1].line, header.cells, roles
    for row in above:
        if any(map(is_number, row.cells)) and not _title(row, body, data):
            break
        # A row such as NA,NA,cat is a point with no inputs, and must be reported as one.
        if len(row.cells) >= width and filled(row.cells) == width:
            break
        start = row.line
    remarks = [row.cells for row in comments if filled(row.cells) == width]
    remarks = [cells for cells in remarks if all(is_word(cell) or not cell for cell in cells)]
    return start, remarks[-1] if remarks else [], roles


def _could_name(cells: list[str], numeric: list[bool]) -> bool:
    width = len(numeric)
    if sum(map(bool, cells)) < 2 - (width == len(cells) == 2) or filled(cells) < width - 1:
        return False
    over_numbers = [cell for cell, number in zip(cells, numeric, strict=False) if number]
    if filled(cells) < width:
        return not any(map(is_number, cells)) and any(map(is_word, over_numbers))
    return any(map(is_word, cells if any(map(is_number, cells)) else over_numbers)) or (
        _positions(cells)
    )


def _positions(cells: Sequence[str]) -> bool:
    """Whether these are the names that pandas gives to columns that have none."""
    numbers = [cell for cell in cells if cell]
    return len(numbers) > 2 and numbers == [str(at) for at in range(len(numbers))]


def _holds_names(first: Row, rest: list[Row], width: int) -> bool:
    """Whether a row that has numbers in it is the header all the same, as 2019,2020,label is."""
    ends = {folded(cell) for cell in _column(rest, width - 1)}
    last = first.cells[: width + 1][filled(first.cells) - 1]
    if folded(last) in ends:
        return False
    if _positions(first.cells):
        return not first.cells[0] or (len(rest) >= 10 and len(ends) <= len(rest) / 4)
    numeric = _numeric(rest, width)
    words = [is_word(cell) for cell, number in zip(first.cells, numeric, strict=False) if number]
    return folded(last) in TARGET_NAMES - {"y", "t", "d"} or (sum(words) > 1 and is_word(last))


def _counts(body: list[Row], data: bytes) -> bool:
    """Whether the first row gives the size of the table, and only happens to be as wide."""
    if len(body) < 10 or not _is_count(body[0], data):
        return False
    return body[0].cells[filled(body[0].cells) - 1] not in _column(
        body[1:], filled(body[0].cells) - 1
    ) or not any(cell.lstrip("+-").isdigit() for cell in _column(body[1:], 0))


def _is_count(row: Row, data: bytes) -> bool:
    cells = row.cells[: filled(row.cells)]
    if not all(map(str.isdigit, cells)):
        return False
    blank = len(data[-1_000:]) - len(data[-1_000:].rstrip(b"\n")) - 1
    return str(line_count(data) - blank - row.line) in cells


def _title(row: Row, body: list[Row], data: bytes) -> bool:
    """Whether a row above the data, with a number in it, is something other than a bad point."""
    if filled(row.cells) == 1 or _is_count(row, data):
        return True
    return is_word(row.cells[0]) and (
        is_number(body[0].cells[0]) or sum(map(is_word, row.cells)) > 1
    )


def _orange_types(cells: list[str]) -> bool:
    return (
        all(map(_ORANGE_TYPE.fullmatch, cells))
        and bool({"c", "continuous"} & set(cells))
        and (len(set(cells)) < len(cells) or "continuous" in cells or set(cells) == {"c", "d"})
    )


def _aligned(names: list[str], body: list[Row], width: int, room: int) -> list[str]:
    """One name for each column."""
    names = names[: filled(names)]
    if len(names) == width - 1 and names[:1] != [""]:
        # R's write.table leaves out the name of its column of row names.
        first = _column(body, 0)
        whole = [int(cell) for cell in first if cell.isascii() and cell.isdigit() and len(cell) < 9]
        rising = len(whole) == len(first) and all(a < b for a, b in pairwise(whole))
        if width > 2 and (rising or (all(map(is_word, first)) and len(set(first)) == len(first))):
            return ["", *names]
    if len(names) > max(width, room):
        return []
    return names + [""] * (width - len(names))


def _notation(body: list[Row], separator: str, decimal_point: bool, notes: list[str]) -> Notation:
    marks = decimal_marks(cell for row in body for cell in row.cells)
    unclear = {
        mark: (row.line, cell)
        for row in reversed(body)
        for cell in row.cells
        if (mark := two_way_mark(cell))
    }
    if not marks and "," in unclear:
        line, cell = unclear[","]
        if separator != ";" or "." in unclear:
            raise Refusal(
                f"line {line}: {quoted(cell)} could be {cell.replace(',', '.')} or "
                f"{cell.replace(',', '')}. Save the table with decimal points and with no "
                "separator for thousands"
            )
        notes.append(f"Numbers such as {quoted(cell)} were read as {cell.replace(',', '.')}.")
        marks = {","}
    if decimal_point or not marks:
        thousands = "," if marks == {"."} and "," in unclear else ""
        marks.add(".")
    else:
        thousands = "".join({".", ","} - marks)
    for mark in set(thousands) & set(unclear):
        cell = unclear[mark][1]
        notes.append(f"Numbers such as {quoted(cell)} were read as {cell.replace(mark, '')}.")
    # A form that the sample does not show is never guessed at further down.
    return Notation("".join(sorted(marks)), "".join(set(thousands) & set(unclear)))
