"""Reading a file or pasted text into a Table, or into plain cells."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..errors import FileError
from ..progress import Progress, unwatched
from .formats.detection import file_sheet, text_sheet
from .guessing.roles import likely_target
from .limits import MAX_BYTES, MAX_ROWS, MAX_SMALL_BYTES, Refusal, check_size
from .parsing.bulk import BulkReader
from .parsing.cells import unguarded
from .parsing.grid import Grid
from .parsing.layout import find_layout, sample_of
from .parsing.lines import comment, line_count, numbered, split
from .parsing.sheet import Opening, Sheet
from .parsing.table import Table

# numpy holds Python's lock for a whole block, and the window has to wait for it.
BLOCK_BYTES = 50_000


def read_table(path: Path, progress: Progress = unwatched, opening: Opening | None = None) -> Table:
    """The table in a file of any supported format."""
    done = 0.0

    def converting(share: float) -> None:
        nonlocal done
        done = 0.9 * share
        progress(done)

    with _refusing(path):
        progress(0)
        sheet = file_sheet(path, MAX_BYTES, converting, opening or Opening())
        table = _table(sheet, path.name, lambda share: progress(done + (1 - done) * share))
        progress(1)
        return table


def read_text(text: str, source: str = "The pasted text") -> Table:
    """The table in a block of text, such as one copied from a spreadsheet."""
    with _refusing(source):
        return _table(_pasted(text, MAX_BYTES), source, unwatched)


def read_utf8(data: bytes, source: str, progress: Progress) -> Table:
    """The table in UTF-8 bytes that the program wrote itself, so with no limit on their size."""
    with _refusing(source):
        return _table(text_sheet(data, progress), source, progress)


def read_cells(path: Path) -> list[list[str]]:
    """The text cells of a small file, without its empty lines and comments."""
    with _refusing(path):
        return _cells(file_sheet(path, MAX_SMALL_BYTES, unwatched, Opening()))


def split_cells(text: str, source: str = "The pasted text") -> list[list[str]]:
    """The text cells of a small block of text, without its empty lines and comments."""
    with _refusing(source):
        return _cells(_pasted(text, MAX_SMALL_BYTES))


@contextmanager
def _refusing(source: Path | str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise FileError(source, str(refusal)) from refusal
    except MemoryError as error:
        raise FileError(source, "is too large for this computer's memory") from error


def _pasted(text: str, limit: int) -> Sheet:
    if len(text) > limit:
        raise Refusal(f"is larger than the limit of {limit // 1_000_000} MB")
    return text_sheet(text.encode(errors="replace"), unwatched)


def _cells(sheet: Sheet) -> list[list[str]]:
    separator, _, _ = sample_of(sheet)
    rows = (split(line, separator) for _, line in numbered(sheet.data) if comment(line) is None)
    header = [list(sheet.names)] if sheet.names and not sheet.declaration else []
    return header + [cells for cells in rows if any(cells)]


def _table(sheet: Sheet, source: str, progress: Progress) -> Table:
    layout = find_layout(sheet)
    slots = line_count(sheet.data) - layout.start
    check_size(slots, len(layout.names))
    grid = Grid(layout, slots)
    _fill(grid, sheet.data, progress)
    lines = np.flatnonzero(grid.kept) + (layout.start + 1)
    if len(lines) > MAX_ROWS:
        raise Refusal(f"has {len(lines):,} rows; the limit is {MAX_ROWS:,}")
    if not len(lines):
        cause = f" (line {grid.ragged[0].line}: {grid.ragged[0].reason})" if grid.ragged else ""
        raise Refusal(f"has no complete rows{cause}")
    columns = grid.columns()
    # Margins around a spreadsheet's table, and separators at the ends of lines, are not columns.
    real = [
        at
        for at, column in enumerate(columns)
        if layout.names[at] or column.tally[0] or column.first_word
    ]
    if len(real) < 2:
        raise Refusal("has only one column. Each row needs one or more inputs and a label")
    header = tuple(unguarded(layout.names[at]) for at in real)
    table = Table(
        source,
        header,
        header,
        tuple(layout.roles[at] for at in real),
        tuple(columns[at] for at in real),
        lines,
        tuple(grid.ragged),
        grid.ragged_count,
        layout.notes,
        sheet.declaration if len(real) == len(columns) else None,
    )
    return replace(table, names=_names(header) if any(header) else _default_names(table))


def _fill(grid: Grid, data: bytes, progress: Progress) -> None:
    at = 0
    for _ in range(grid.layout.start):
        at = data.index(b"\n", at) + 1
    reader = BulkReader(grid)
    slot = 0
    while at < len(data):
        progress(at / len(data))
        end = data.find(b"\n", at + BLOCK_BYTES) + 1 or len(data)
        slot += reader.read(data[at:end], slot)
        at = end


def _names(header: Sequence[str]) -> tuple[str, ...]:
    """The header with no name missing or repeated."""
    names: dict[str, None] = {}
    for number, given in enumerate(header, 1):
        name = given or f"column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return tuple(names)


def _default_names(table: Table) -> tuple[str, ...]:
    names = [f"x{number}" for number in range(1, len(table.columns))]
    names.insert(likely_target(table)[0], "label")
    return tuple(names)
