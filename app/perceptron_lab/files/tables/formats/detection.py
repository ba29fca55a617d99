"""Detecting the format and encoding of a file or of pasted text, and making a Sheet of it."""

import io
import stat
from itertools import islice
from pathlib import Path

from ...progress import Progress
from ..limits import Refusal, check_size
from ..parsing.declaration import read_declaration
from ..parsing.lines import comment, line_count, numbered, unbroken
from ..parsing.sheet import Opening, Sheet
from .arff import arff_sheet, is_arff
from .libsvm import is_libsvm, libsvm_sheet
from .workbook import workbook_sheet

# How much chardet sees. The first accent may come late, but more would hold up the window.
_SEEN = 100_000_000
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_NOT_TEXT = "is not a table: it holds binary data. Save it as CSV or .xlsx"


def file_sheet(path: Path, limit: int, progress: Progress, opening: Opening) -> Sheet:
    """The file's rows. Its content decides the format, since extensions are often wrong."""
    import chardet

    data = _content(path, limit)
    if data.startswith(b"PK\x03\x04"):
        return workbook_sheet(data, progress)
    if data.startswith(_OLD_WORKBOOK):
        raise Refusal("is an old or password-protected Office file. Save it as .xlsx or CSV")
    # A superset would have plain ASCII decoded twice as Windows-1252, which is slow.
    encoding = chardet.detect(
        data, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=False, max_bytes=_SEEN
    )["encoding"]
    if encoding is None:
        raise Refusal(_NOT_TEXT)
    return text_sheet(data, progress, encoding)


def text_sheet(data: bytes, progress: Progress, encoding: str = "utf-8") -> Sheet:
    """The rows of a text file or of pasted text, with any kind of line ending."""
    try:
        with io.TextIOWrapper(io.BytesIO(data), encoding) as stream:
            # In parts, because Python turns to the window only between them.
            data = b"".join(iter(lambda: stream.read(250_000).encode(), b""))
    except (UnicodeError, LookupError) as error:
        raise Refusal(f"is cut short, or is not {encoding} text throughout") from error
    if b"\0" in data:
        raise Refusal(_NOT_TEXT)
    data = data.removeprefix("\ufeff".encode()).removesuffix(b"\x1a")
    if not data or data.isspace():
        raise Refusal("is empty")
    if not data.endswith(b"\n"):
        data = b"".join([data, b"\n"])
    check_size(line_count(data), 1)
    if found := read_declaration(data):
        return Sheet(data, names=tuple(found[0].header), declaration=found[0], start=found[1])
    opening = list(islice((line for _, line in numbered(data) if comment(line) is None), 20))
    if is_arff(opening):
        return arff_sheet(data, progress)
    if is_libsvm(opening):
        return libsvm_sheet(data, progress)
    if opening and opening[0].lstrip().lower().startswith(("{", "[[", "[{", "<!", "<?", "<html")):
        raise Refusal("is JSON, XML or a web page, not a table. Save the table itself as CSV")
    return Sheet(unbroken(data))


def _content(path: Path, limit: int) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise Refusal("is a folder, not a file")
        if not stat.S_ISREG(status.st_mode):
            raise Refusal("is a device or a pipe, not an ordinary file")
        if status.st_size > limit:
            raise Refusal(f"is larger than the limit of {limit // 1_000_000} MB")
        with path.open("rb") as stream:
            return stream.read(status.st_size)
    except (OSError, ValueError) as error:
        raise Refusal(f"could not be read: {getattr(error, 'strerror', error)}") from error
