"""The table of steps as CSV, Markdown or LaTeX, a chunk at a time."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..core.analysis.step_table import step_columns, step_values
from ..core.numbers.arrays import Numbers
from ..core.training.run import Run
from .progress import Progress, unwatched

_CHUNK_CELLS = 100_000
# A tabular cannot break across pages, and longtable would need a line in the preamble.
LATEX_PAGE_ROWS = 40


@dataclass(frozen=True)
class _Style:
    """How one format spells a table. Headings are the program's own words, never the user's."""

    head: Callable[[Sequence[str]], str]
    opening: str
    between: str
    closing: str
    foot: str = ""
    page_rows: int | None = None
    exponent: str | None = None


def _markdown_head(names: Sequence[str]) -> str:
    return f"| {' | '.join(names)} |\n|{' ---: |' * len(names)}\n"


def _latex_head(names: Sequence[str]) -> str:
    symbols = {"z": "$z$", "b": "$b$", "theta": r"$\theta$"}
    cells = (symbols.get(name) or re.sub(r"^([xw])(\d+)$", r"$\1_{\2}$", name) for name in names)
    return f"\\begin{{tabular}}{{{'r' * len(names)}}}\n\\hline\n{' & '.join(cells)} \\\\\n\\hline\n"


_STYLES = {
    "csv": _Style(lambda names: ",".join(names) + "\n", "", ",", "\n"),
    "markdown": _Style(_markdown_head, "| ", " | ", " |\n"),
    "latex": _Style(
        _latex_head,
        "$",
        "$ & $",
        "$ \\\\\n",
        foot="\\hline\n\\end{tabular}\n",
        page_rows=LATEX_PAGE_ROWS,
        exponent=r"\times10^{${1}}",
    ),
}
FORMATS = tuple(_STYLES)


def table_chunks(
    run: Run,
    format: str,
    unit: int | None = None,
    first: int = 0,
    last: int | None = None,
    progress: Progress = unwatched,
) -> Iterator[str]:
    """The text of the steps after `first` up to `last`, in pieces that end with a line.

    `unit` counts from 0. Without it, a run of several units has a `unit` column, which counts
    from 1, and a row for each unit at each step.
    """
    style, data = _STYLES[format], run.data
    last = run.steps if last is None else min(last, run.steps)
    units = range(data.units) if unit is None else [unit]
    names = step_columns(data)
    if len(units) > 1:
        names.insert(3, "unit")
    head = style.head(names)
    yield head
    stride = max(_CHUNK_CELLS // (len(names) * len(units)), 1)
    for at in range(first, last, stride):
        progress((at - first) / (last - first))
        columns = _columns(run, at, min(at + stride, last), units)
        yield _text(columns, style, (at - first) * len(units), f"{style.foot}\n{head}")
    if style.foot:
        yield style.foot
    progress(1)


def _columns(run: Run, first: int, last: int, units: Sequence[int]) -> list[Numbers]:
    replay = run.replay(first, last)
    tables = [step_values(run.problem, replay.rows(unit)) for unit in units]
    columns = [np.stack(parts, axis=1).ravel() for parts in zip(*tables, strict=True)]
    if len(units) > 1:
        columns.insert(3, np.tile(np.add(units, 1), last - first))
    return columns


def _text(columns: Sequence[Numbers], style: _Style, rows_done: int, page_break: str) -> str:
    # Imported here because it takes longer to load than the rest of the command.
    import polars as pl

    frame = pl.DataFrame({str(at): column for at, column in enumerate(columns)})
    cells = pl.all().cast(pl.String).str.strip_suffix(".0")
    line = pl.concat_str(cells, separator=style.between)
    if style.exponent:
        line = line.str.replace_all(r"e\+?(-?\d+)", style.exponent)
    line = pl.lit(style.opening) + line + pl.lit(style.closing)
    if style.page_rows:
        row = pl.int_range(pl.len()) + rows_done
        new_page = (row % style.page_rows == 0) & (row > 0)
        line = pl.when(new_page).then(pl.lit(page_break) + line).otherwise(line)
    return str(frame.select(line.str.join("")).item())
