"""Points as plain CSV, which a spreadsheet opens safely and which reads back exactly."""

import codecs
import re
from collections.abc import Sequence
from pathlib import Path

from ...core.arrays import Floats, Ints
from ...core.points import Points
from ..atomic import replacing
from .cells import UNKNOWN, is_number, number_text
from .sheet import escaped
from .vocabulary import SET_NAME, TEST, TRAIN

# Below this, Python has finished before polars could be imported.
BULK_CELLS = 100_000

_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def spreadsheet_text(cell: str) -> str:
    """The cell, behind an apostrophe if a spreadsheet would otherwise run it as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not is_number(cell) else cell


def points_text(
    points: Points, separator: str = ",", header: bool = True, values: bool = False
) -> str:
    """One line for each point. With `values` the last coordinate is the target, with no label."""

    def cells(texts: Sequence[str]) -> list[str]:
        return [escaped(spreadsheet_text(text), separator) for text in texts]

    names = list(points.names)
    worded: list[tuple[list[str], Ints]] = []
    if not values:
        names.append(points.target)
        worded.append((cells([UNKNOWN, *points.classes]), points.labels + 1))
    if points.held_out.any():
        names.append(SET_NAME)
        worded.append(([TRAIN, TEST], points.held_out.astype("int8")))
    write = _in_bulk if points.coordinates.size >= BULK_CELLS else _one_by_one
    first = separator.join(cells(names)) + "\n" if header else ""
    return first + write(points.coordinates, worded, separator)


def write_points(path: Path, points: Points, values: bool = False) -> None:
    """Save the points as CSV, leaving any older file whole if that fails."""
    text = points_text(points, values=values)
    with replacing(path) as stream:
        if not text.isascii():
            # Without the mark, Excel reads UTF-8 in the system's legacy encoding.
            stream.write(codecs.BOM_UTF8)
        stream.write(text.encode(errors="replace"))


def _one_by_one(coordinates: Floats, worded: list[tuple[list[str], Ints]], separator: str) -> str:
    columns = [list(map(number_text, numbers)) for numbers in coordinates.T.tolist()]
    columns += [[words[code] for code in codes.tolist()] for words, codes in worded]
    return "".join(separator.join(row) + "\n" for row in zip(*columns, strict=True))


def _in_bulk(coordinates: Floats, worded: list[tuple[list[str], Ints]], separator: str) -> str:
    import polars as pl

    columns = [pl.Series(axis).cast(pl.String).str.strip_suffix(".0") for axis in coordinates.T]
    columns += [pl.Series(words).gather(codes) for words, codes in worded]
    frame = pl.DataFrame({str(at): column for at, column in enumerate(columns)})
    return frame.write_csv(include_header=False, separator=separator, quote_style="never")
