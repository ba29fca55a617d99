"""An .xlsx workbook as a Sheet."""

import io
import warnings
from collections.abc import Iterable, Sequence
from contextlib import closing

from ....core.cancelling import Cancelled
from ...progress import Progress
from ...spelling import number_text
from ..limits import MAX_BYTES, MAX_UNPACKED_BYTES, Refusal, check_size
from ..parsing.cells import is_number, quoted
from ..parsing.lines import filled
from ..parsing.sheet import Sheet, escaped

_MAX_SHEET_ROWS = 1_048_576


def workbook_sheet(data: bytes, progress: Progress) -> Sheet:
    """The first visible worksheet that holds a table of numbers."""
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // 1_000_000
                raise Refusal(f"unpacks to more than the limit of {limit} MB. Save it as CSV")
            if "[Content_Types].xml" not in archive.namelist():
                raise Refusal("is not an .xlsx workbook. Unpack it, or save it as .xlsx or CSV")
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it drops; only values matter here.
            warnings.filterwarnings("ignore", module="openpyxl")
            return _first_table(data, progress)
    except (Refusal, Cancelled):
        raise
    except Exception as error:
        # A damaged workbook surfaces as any of a dozen errors from zip, zlib, XML and openpyxl.
        raise Refusal("is damaged or cut short, and cannot be read as a workbook") from error


def _first_table(data: bytes, progress: Progress) -> Sheet:
    from openpyxl import load_workbook

    opened = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    with closing(opened) as book:
        pages = [page for page in book.worksheets if page.sheet_state == "visible"]
        for page in pages:
            claimed = page.max_row or _MAX_SHEET_ROWS
            # Some programs write a wrong size, which would cut the table short.
            page.reset_dimensions()
            text, point = _text(page.iter_rows(values_only=True), claimed, progress)
            if text:
                note = f"Of {len(pages)} sheets, only {quoted(page.title)} was read."
                return Sheet(text, "\t", decimal_point=point, notes=(note,) * (len(pages) > 1))
    raise Refusal("has no sheet with a table of numbers")


def _text(rows: Iterable[Sequence[object]], claimed: int, progress: Progress) -> tuple[bytes, bool]:
    """Tab-separated lines of equal width, or nothing if the rows are no table of numbers.

    The flag says whether any number was stored with decimals, and not merely typed as text.
    """
    lines: list[tuple[str, int]] = []
    width = size = 0
    numeric = point = False
    for row in rows:
        cells = [_cell(value) for value in row]
        count = filled(cells)
        width = max(width, count)
        numeric = numeric or (count > 1 and any(map(is_number, cells)))
        point = point or any(isinstance(value, float) for value in row)
        line = "\t".join(cells[:count])
        lines.append((line, count))
        # One shared string can be used by any number of cells.
        size += len(line) + len(cells)
        if size > MAX_BYTES // 5 or len(lines) > _MAX_SHEET_ROWS:
            raise Refusal("has a sheet that is too large. Save it as CSV")
        check_size(len(lines), width)
        if len(lines) % 1_000 == 0:
            progress(min(len(lines) / claimed, 1))
    padded = (line + "\t" * (width - count) * bool(count) + "\n" for line, count in lines)
    return "".join(padded).encode() if numeric else b"", point


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return number_text(value)
    return escaped(" ".join(str(value).split()), "\t")
