"""Checking the framework of a version 5 to 7 MATLAB file before SciPy reads it.

SciPy's compiled reader trusts the types and sizes that a file declares: a wrong type ends the whole
program, and compressed variables are unpacked without limit.
"""

import math
import struct
import zlib
from collections.abc import Iterator
from itertools import islice

from ....progress import Progress
from ...limits import MAX_NESTING, MAX_UNPACKED_BYTES, check_bytes, check_variables

_HEADER = 128
# The types of elements.
_MATRIX, _COMPRESSED = 14, 15
_VALUES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
# The classes of matrices.
_CELL, _STRUCTURE, _TEXT, _OPAQUE = 1, 2, 4, 17
_PLAIN = {_TEXT, *range(6, 16)}
_COMPLEX = 0x800
_MAX_PARTS = 1_000_000


def screened(data: bytes, progress: Progress) -> tuple[bytes, list[str]]:
    """The file, unpacked, with only the variables that are safe to read, and the others' names."""
    order = {b"IM": "<", b"MI": ">"}[data[_HEADER - 2 : _HEADER]]
    kept: list[bytes | memoryview] = [data[:_HEADER]]
    others = []
    size = 0
    for count, (kind, body) in enumerate(_elements(memoryview(data)[_HEADER:], order), 1):
        check_variables(count)
        if kind == _COMPRESSED:
            unpacker = zlib.decompressobj()
            unpacked = unpacker.decompress(body, MAX_UNPACKED_BYTES - size + 1)
            size += len(unpacked)
            check_bytes(size, MAX_UNPACKED_BYTES, "unpacks to")
            _require(unpacker.eof)
            kind, body = next(_elements(memoryview(unpacked), order))
        _require(kind == _MATRIX)
        if _is_plain(body, order, progress):
            kept += [struct.pack(f"{order}II", kind, len(body)), body]
        else:
            flags, *rest = (part for _, part in islice(_elements(body, order), 3))
            opaque = struct.unpack_from(f"{order}I", flags)[0] & 0xFF == _OPAQUE
            others.append(bytes(rest[0 if opaque else 1]).decode("latin-1"))
    return b"".join(kept), others


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    """The type and the bytes of each element. One of up to four bytes lies within its tag."""
    at = 0
    while at < len(data):
        kind, size = struct.unpack_from(f"{order}II", data, at)
        if small := kind >> 16:
            _require(small <= 4)
            yield kind & 0xFFFF, data[at + 4 : at + 4 + small]
            at += 8
        else:
            _require(at + 8 + size <= len(data))
            yield kind, data[at + 8 : at + 8 + size]
            at += 8 + size + (0 if kind == _COMPRESSED else -size % 8)


def _is_plain(matrix: memoryview, order: str, progress: Progress, depth: int = 0) -> bool:
    """Whether this is real numbers or text, or cells or one structure of such matrices."""
    progress(0)
    if not matrix:
        return depth > 0
    parts = _elements(matrix, order)
    flags, _ = struct.unpack(f"{order}II", next(parts)[1])
    form = flags & 0xFF
    if form not in {_CELL, _STRUCTURE, *_PLAIN} or flags & _COMPLEX or depth > MAX_NESTING:
        return False
    (_, lengths), _name, *rest = islice(parts, _MAX_PARTS)
    _require(8 <= len(lengths) <= 128)
    shape = struct.unpack(f"{order}{len(lengths) // 4}i", lengths)
    _require(min(shape) >= 0)
    count = math.prod(shape)
    if form in _PLAIN:
        ((kind, values),) = rest
        # MATLAB itself may leave out the text of a blank string, which SciPy would make up.
        _require(kind in _VALUES and (count <= len(values) or form == _TEXT))
        return count <= len(values)
    if next(parts, None) or (form == _STRUCTURE and count != 1):
        return False
    if form == _STRUCTURE:
        (_, name_length), (_, names), *rest = rest
        count = len(names) // struct.unpack(f"{order}i", name_length)[0]
    _require(len(rest) == count and all(kind == _MATRIX for kind, _ in rest))
    return all(_is_plain(part, order, progress, depth + 1) for _, part in rest)


def _require(sound: bool) -> None:
    if not sound:
        raise ValueError("the file is not built as it says")
