"""Files in each format, written by the format's own library wherever there is one."""

import io
import zipfile

import numpy as np
import odfdo
import openpyxl
import scipy.io
import xlwt

from perceptron_lab.files.progress import unwatched
from perceptron_lab.files.tables.formats.detection import file_sheet
from perceptron_lab.files.tables.parsing.sheet import Opening


def written(save):
    stream = io.BytesIO()
    save(stream)
    return stream.getvalue()


def xlsx(sheets, hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    return written(book.save)


def xls(sheets, hidden=()):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name in hidden)
        for down, row in enumerate(rows):
            for across, value in enumerate(row):
                sheet.write(down, across, value)
    return written(book.save)


def ods(sheets, hidden=()):
    book = odfdo.Document("spreadsheet")
    book.body.clear()
    for name, rows in sheets.items():
        table = odfdo.Table(name)
        table.set_values(rows)
        book.body.append(table)
        if name in hidden:
            book.set_table_displayed(name, False)
    return written(book.save)


def raw_ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="a">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": content})


def zipped(parts, compression=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", compression) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return stream.getvalue()


def npy(array):
    return written(lambda stream: np.save(stream, array))


def npz(variables):
    return written(lambda stream: np.savez_compressed(stream, **variables))


def mat(variables, **options):
    return written(lambda stream: scipy.io.savemat(stream, variables, **options))


def packed_mat(variables):
    return mat(variables, do_compression=True)


def octave(variables):
    text = "# Created by Octave 8.4.0\n"
    for name, value in variables.items():
        array = np.atleast_2d(value)
        if array.dtype.kind == "U":
            text += f"# name: {name}\n# type: string\n# elements: {array.size}\n"
            text += "".join(f"# length: {len(word)}\n{word}\n" for word in array.flat)
        elif array.ndim > 2:
            text += f"# name: {name}\n# type: matrix\n# ndims: {array.ndim}\n"
            text += f" {' '.join(map(str, array.shape))}\n"
            text += "".join(f" {number:.17g}\n" for number in array.ravel("F"))
        else:
            text += f"# name: {name}\n# type: matrix\n"
            text += f"# rows: {len(array)}\n# columns: {array.shape[1]}\n"
            text += "".join("".join(f" {cell:.17g}" for cell in row) + "\n" for row in array)
        text += "\n\n"
    return text.encode()


def python(variables):
    lines = (f"{name} = np.{np.asarray(value)!r}\n" for name, value in variables.items())
    return ("import numpy as np\n\n" + "".join(lines)).encode()


def sheet_of(folder, content, **opening):
    """The Sheet of a file whose name says nothing of its format."""
    path = folder / "points.txt"
    path.write_bytes(content)
    return file_sheet(path, 10**9, unwatched, Opening(**opening))


def rows_of(sheet):
    """The rows on one line, with spaces between cells and slashes between rows."""
    lines = filter(None, sheet.data.decode().splitlines())
    return " / ".join(line.replace(sheet.separator, " ") for line in lines)
