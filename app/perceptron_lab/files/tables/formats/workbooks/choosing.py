"""Choosing one sheet of a workbook of any format, and writing its cells as text."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from ....progress import Progress
from ....spelling import number_text
from ...limits import MAX_BYTES, Refusal, check_size
from ...parsing.cells import is_number, quoted
from ...parsing.lines import filled
from ...parsing.sheet import Sheet, escaped
from ..pages import find_page

MAX_SHEET_ROWS = 1_048_576
TOO_LARGE = "has a sheet that is too large. Save it as CSV"

# Each row's values, with the share of the sheet that has been read so far.
Rows: TypeAlias = Iterable[tuple[float, Sequence[object]]]


class Page(NamedTuple):
    """A sheet of a workbook. Its rows are read only when they are asked for."""

    name: str
    visible: bool
    rows: Rows


def chosen_sheet(pages: Sequence[Page], wanted: str | None, progress: Progress) -> Sheet:
    """The wanted sheet, or else the first visible table of numbers, or else the longest sheet."""
    # Hidden sheets come last, so that the numbers are those of the tabs.
    pages = sorted(pages, key=lambda page: not page.visible)
    names = tuple(page.name for page in pages)
    if wanted is None:
        tried = [page for page in pages if page.visible]
    else:
        tried = [pages[find_page(names, wanted)]]
    best = Sheet(b"")
    for page in tried:
        sheet, numeric = _converted(page, progress)
        if numeric or sheet.data.count(b"\n") > best.data.count(b"\n"):
            best = sheet
        if numeric:
            break
    if not best.data:
        raise Refusal(f"has nothing in {quoted(tried[0].name) if wanted else 'any visible sheet'}")
    note = f"Of {len(tried)} sheets, only {quoted(best.page or '')} was read."
    return replace(best, pages=names, notes=(note,) * (len(tried) > 1))


def _converted(page: Page, progress: Progress) -> tuple[Sheet, bool]:
    """Tab-separated lines of equal width, and whether they are a table of numbers."""
    lines: list[tuple[str, int]] = []
    width = size = reported = 0
    numeric = point = False
    for share, row in page.rows:
        cells = [_text(value) for value in row]
        count = filled(cells)
        width = max(width, count)
        numeric = numeric or (sum(map(bool, cells)) > 1 and any(map(is_number, cells)))
        # Numbers that were typed as text may have decimal commas, but stored ones cannot.
        point = point or any(isinstance(value, float) and value % 1 for value in row)
        line = "\t".join(escaped(cell, "\t") for cell in cells[:count])
        lines.append((line, count))
        # One shared string can be used by any number of cells.
        size += len(line) + len(cells) + 1
        if size > MAX_BYTES // 5 or len(lines) > MAX_SHEET_ROWS:
            raise Refusal(TOO_LARGE)
        check_size(len(lines), width)
        if size > reported + 2_000:
            reported = size
            progress(min(share, 1))
    while lines and not lines[-1][1]:
        lines.pop()
    text = "".join(line + "\t" * (width - count) * bool(count) + "\n" for line, count in lines)
    return Sheet(text.encode(), "\t", decimal_point=point, page=page.name), numeric


def _text(value: object) -> str:
    if value is None:
        return ""
    return number_text(value) if isinstance(value, float) else " ".join(str(value).split())
