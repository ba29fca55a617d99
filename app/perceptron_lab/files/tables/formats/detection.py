"""From a file or pasted text, whatever its format and encoding, to a Sheet."""

import codecs
import stat
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from ...progress import Progress
from ..limits import Refusal, check_size
from ..parsing.declaration import read_declaration
from ..parsing.lines import comment, line_count, numbered, unbroken
from ..parsing.sheet import Sheet
from .arff import arff_sheet, is_arff
from .libsvm import is_libsvm, libsvm_sheet
from .workbook import workbook_sheet

_EVIDENCE, _PART_BYTES = 65_536, 1_000_000
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_NOT_TEXT = "is not a table: it holds binary data. Save it as CSV or .xlsx"


def file_sheet(path: Path, limit: int, progress: Progress) -> Sheet:
    """The file's rows. Its content decides the format, since extensions are often wrong."""
    data = _content(path, limit)
    if data.startswith(b"PK\x03\x04"):
        return workbook_sheet(data, progress)
    if data.startswith(_OLD_WORKBOOK):
        raise Refusal("is an old or password-protected Office file. Save it as .xlsx or CSV")
    return text_sheet(_utf8(data), progress)


def text_sheet(data: bytes, progress: Progress) -> Sheet:
    """The rows of UTF-8 text."""
    if b"\0" in data:
        raise Refusal(_NOT_TEXT)
    data = data.removeprefix("\ufeff".encode()).removesuffix(b"\x1a")
    if b"\r" in data:
        data = b"".join(part.replace(b"\r\n", b"\n").replace(b"\r", b"\n") for part in _parts(data))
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


def _parts(data: bytes) -> Iterator[bytes]:
    """Pieces that never part a CR from its LF. Python turns to the window only between them."""
    at = 0
    while at < len(data):
        end = at + _PART_BYTES
        end += data[end - 1 : end + 1] == b"\r\n"
        yield data[at:end]
        at = end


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


def _utf8(data: bytes) -> bytes:
    import chardet

    # The first accented label may come a million rows in, so chardet is shown that part too.
    later = (data[at : at + _EVIDENCE] for at in range(_EVIDENCE, len(data), _EVIDENCE))
    evidence = data[:_EVIDENCE] + next((part for part in later if not part.isascii()), b"")
    encoding = chardet.detect(evidence, prefer_superset=False)["encoding"]
    if encoding is None:
        raise Refusal(_NOT_TEXT)
    try:
        if encoding == "ascii":
            return data
        return b"".join(text.encode() for text in codecs.iterdecode(_parts(data), encoding))
    except (UnicodeError, LookupError) as error:
        raise Refusal(f"is cut short, or is not {encoding} text throughout") from error
