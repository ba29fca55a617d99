"""Loading points from each format, beside the format's own library on the same file."""

import ast
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
import odfdo
import openpyxl
import scipy.io
import xlrd
import xlwt

from perceptron_lab.core.numbers.arrays import Numbers

from .loading import load
from .measure import Row, race


def _write_xlsx(path: Path, table: Numbers) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in table.tolist():
        sheet.append(row)
    book.save(path)


def _read_xlsx(path: Path) -> object:
    with closing(openpyxl.load_workbook(path, read_only=True)) as book:
        return list(book.worksheets[0].values)


def _write_xls(path: Path, table: Numbers) -> None:
    book = xlwt.Workbook()
    sheet = book.add_sheet("points")
    for (row, column), value in np.ndenumerate(table):
        sheet.write(row, column, value)
    book.save(path)


def _read_xls(path: Path) -> object:
    sheet = xlrd.open_workbook(path).sheet_by_index(0)
    return [sheet.row_values(row) for row in range(sheet.nrows)]


def _write_ods(path: Path, table: Numbers) -> None:
    book = odfdo.Document("spreadsheet")
    sheet = odfdo.Table("points")
    lines = [odfdo.Row() for _ in table]
    for line, values in zip(lines, table.tolist(), strict=True):
        line.set_values(values)
    # Table.set_values takes minutes over this many rows.
    sheet.extend_rows(lines)
    book.body.clear()
    book.body.append(sheet)
    book.save(path)


def _read_ods(path: Path) -> object:
    return odfdo.Document(path).body.tables[0].get_values()


def _write_mat(path: Path, table: Numbers) -> None:
    scipy.io.savemat(path, {"X": table[:, :2], "y": table[:, 2:]}, do_compression=True)


def _write_octave(path: Path, table: Numbers) -> None:
    np.savetxt(
        path, table, "%.17g", header=f"name: D\ntype: matrix\nrows: {len(table)}\ncolumns: 3"
    )


def _write_npz(path: Path, table: Numbers) -> None:
    np.savez_compressed(path, X=table[:, :2], y=table[:, 2])


def _read_npz(path: Path) -> object:
    with np.load(path) as arrays:
        return dict(arrays)


def _write_list(path: Path, table: Numbers) -> None:
    path.write_text(str(table.tolist()).replace("], ", "],\n"))


def _read_list(path: Path) -> object:
    return ast.literal_eval(path.read_text())


# The title, the suffix, the usual number of rows, the writer, and the library's reader by name.
_FORMATS: list[
    tuple[str, str, int, Callable[[Path, Numbers], None], str, Callable[[Path], object]]
] = [
    (".xlsx", "xlsx", 5_000, _write_xlsx, "openpyxl", _read_xlsx),
    (".xls", "xls", 5_000, _write_xls, "xlrd", _read_xls),
    (".ods", "ods", 2_000, _write_ods, "odfdo", _read_ods),
    (".mat", "mat", 10_000, _write_mat, "`scipy.io.loadmat`", scipy.io.loadmat),
    ("Octave text", "txt", 10_000, _write_octave, "`numpy.loadtxt`", np.loadtxt),
    (".npy", "npy", 10_000, np.save, "`numpy.load`", np.load),
    (".npz", "npz", 10_000, _write_npz, "`numpy.load`", _read_npz),
    ("a Python list", "py", 1_000, _write_list, "`ast.literal_eval`", _read_list),
]


def rows(folder: Path) -> Iterator[Row]:
    """Each format at a usual size and at ten times that."""
    for title, suffix, usual, write, library, read in _FORMATS:
        for count in (usual, 10 * usual):
            points = np.random.default_rng(0).normal(size=(count, 2))
            path = folder / f"points.{suffix}"
            write(path, np.column_stack([points, points[:, 0] > points[:, 1]]))
            mine, other = race(partial(load, path), partial(read, path), rounds=3)
            yield Row(f"Loading {count:,} rows of {title}", mine, library, other)
