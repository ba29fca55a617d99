"""Reading a table that a student worked by hand."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..core.homework import WorkedTable
from ..core.homework.headings import NOTE, columns_of, meanings, weight_of
from ..core.homework.written import claim_in, is_blank
from ..core.numbers.decimals import counted
from .errors import blaming
from .tables import read_cells, split_cells
from .tables.parsing.cells import decimal_marks, quoted, two_way_mark
from .tables.parsing.lines import filled
from .tables.parsing.sheet import escaped

MAX_ROWS = 10_000
MAX_CELLS = 250_000
PASTED = "The pasted table"
# The headings are looked for within this many rows of the top.
_TITLE_ROWS = 30
# Lines that divide a table: Markdown's rule, one drawn with signs, or a caption for an epoch.
_DIVIDER = re.compile(r"[-=_:+| ]*[-=_]{3}[-=_:+| ]*|[-: ]*(:-|-:)[-: ]*|\W*epoch \d+\W*", re.I)
_LONGEST_DIVIDER = 2_000


def read_worked(path: Path, inputs: Sequence[str] = ()) -> WorkedTable:
    """The table in a file. `inputs` are the points' own names, which may head x1, x2, …"""
    return _worked(read_cells(path), inputs, path)


def worked_text(path: Path) -> str:
    """The cells of a file as tab-separated text, which can be kept and edited."""
    return "".join(
        "\t".join(escaped(cell, "\t") for cell in row) + "\n" for row in read_cells(path)
    )


def worked_from_text(text: str, inputs: Sequence[str] = (), source: str = PASTED) -> WorkedTable:
    """The table in pasted or typed text."""
    return _worked(split_cells(text, source), inputs, source)


def _worked(lines: list[list[str]], inputs: Sequence[str], source: Path | str) -> WorkedTable:
    with blaming(source):
        if len(lines) > MAX_ROWS + _TITLE_ROWS or sum(map(len, lines)) > MAX_CELLS:
            raise ValueError(f"is over the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells")
        top = _header(lines, inputs)
        rows, notes = _body(lines[top], lines[top + 1 :])
        return _table(lines[top], rows, inputs, notes)


def _header(lines: Sequence[Sequence[str]], inputs: Sequence[str]) -> int:
    """The index of the header: the line with most known headings. Titles may precede it."""
    known = [
        [bool(meanings(cell, inputs)) for cell in line if cell] for line in lines[:_TITLE_ROWS]
    ]
    if not any(map(any, known)):
        raise ValueError(
            "has no row of headings, such as step, z, output, w1, w2, b. "
            "A line that starts with # is taken for a comment"
        )
    return max(range(len(known)), key=lambda at: (sum(known[at]), -len(known[at])))


def _divides(line: Sequence[str]) -> bool:
    text = " ".join(filter(None, line))
    return len(text) <= _LONGEST_DIVIDER and _DIVIDER.fullmatch(text) is not None


def _joined(cells: list[str]) -> list[str]:
    """The cells, with “no change” joined again where spaces divided it in two."""
    joined: list[str] = []
    for cell in cells:
        if joined and joined[-1].lower() == "no" and claim_in(f"no {cell}"):
            cell = f"{joined.pop()} {cell}"
        joined.append(cell)
    return joined


def _body(header: list[str], lines: Sequence[list[str]]) -> tuple[list[list[str]], list[str]]:
    """The data rows, each as wide as the header, and notes on what else there was."""
    rows = [_joined(line) for line in lines if line != header and not _divides(line)]
    notes: list[str] = []
    while rows and _is_remark(rows[-1]):
        remark = " ".join(filter(None, rows.pop()))
        notes = [f"The text from {quoted(remark)} on was not checked."]
    width = len(header)
    for number, row in enumerate(rows, 1):
        # In a table aligned with spaces, a gap would shift every later cell to the wrong column.
        short = len(row) < filled(header) and (number < len(rows) or number == 1)
        if (short and claim_in(row[-1]) != "unchanged") or filled(row) > width:
            raise ValueError(
                f"row {number} has {counted(filled(row), 'cell')} under "
                f"{counted(filled(header), 'heading')}. Write - in an empty cell; "
                "where spaces divide the columns, write each heading as one word"
            )
    return [(row + [""] * width)[:width] for row in rows], notes


def _is_remark(row: Sequence[str]) -> bool:
    """Whether a closing line is words, such as “Converged after 6 epochs”, rather than numbers."""
    text = " ".join(cell for cell in row if not is_blank(cell))
    worded = len(re.findall(r"[^\W\d_]", text)) > len(re.findall(r"\d", text))
    return worded and re.match(r"\W*[^\W\d_]{2}", text) is not None


def _table(
    header: Sequence[str], rows: Sequence[Sequence[str]], inputs: Sequence[str], notes: list[str]
) -> WorkedTable:
    kept = [at for at, heading in enumerate(header) if heading or any(row[at] for row in rows)]
    headings, rows = [header[at] for at in kept], [[row[at] for at in kept] for row in rows]
    names = list(headings)
    # pandas and R number the rows in a first column that has no heading.
    counts = ([str(first + k) for k in range(len(rows))] for first in (0, 1))
    if not names[0] and [row[0] for row in rows] in counts:
        names[0] = NOTE
    if "" in names:
        raise ValueError(f"column {names.index('') + 1} has values but no heading")
    columns = columns_of(names, inputs)
    # Dashes under the headings are a rule, unless they can say that no weight changed.
    if rows and all(map(is_blank, rows[0])) and not all(map(weight_of, columns)):
        rows = rows[1:]
    for heading, column in zip(headings, columns, strict=True):
        if column == NOTE:
            what = f"The column {quoted(heading)} was" if heading else "The row numbers were"
            notes.append(f"{what} not checked.")
    table = WorkedTable.of(headings, columns, rows, notes)
    _refuse_two_way_commas(table)
    return table


def _refuse_two_way_commas(table: WorkedTable) -> None:
    """Refuse a number such as 1,050, unless another shows that commas mark decimals."""
    texts = {
        text: number
        for number, (row, cells) in enumerate(zip(table.rows, table.cells, strict=True), 1)
        for text, cell in zip(row, cells, strict=True)
        if cell and "," in text
    }
    doubtful = next((text for text in texts if two_way_mark(text) == ","), None)
    if doubtful and "," not in decimal_marks(texts):
        raise ValueError(
            f"row {texts[doubtful]}: {quoted(doubtful)} could be {doubtful.replace(',', '')} or "
            f"{doubtful.replace(',', '.')}; write one of those"
        )
