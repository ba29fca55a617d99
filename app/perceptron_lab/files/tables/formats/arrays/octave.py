"""Octave's text form, in which comments announce each variable, as a Sheet."""

import math
import re
from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np

from ....progress import Progress
from ...limits import MAX_NESTING, Refusal, check_variables
from ...parsing.cells import quoted
from ...parsing.sheet import Sheet
from ..damage import reading_as
from .converting import arrays_sheet
from .shapes import Array

_OPENING = re.compile(
    rb"^[#%] name: \S+\s+[#%] type: [\w ]*(?:matrix|scalar|string|cell|struct|range|bool) *$", re.M
)
_VARIABLE = re.compile(rb"[#%] name: (\S++)\s++[#%] type: (?:global )?(.*+)\n")
_FIELD = re.compile(rb"\s*+[#%] (rows|columns|ndims|length|elements): (\d{1,12}) *\n")
_NUMBERS = re.compile(r"(?:bool|(?:(?:float|bool|u?int\d+) )?(?:matrix|scalar))")
_BYTES_AT_ONCE = 50_000

_Blocks = Iterator[tuple[str, str, bytes]]


def is_octave(data: bytes) -> bool:
    """Whether a text is in Octave's form."""
    return _OPENING.search(data, 0, 2_000) is not None


def octave_sheet(data: bytes, wanted: str | None, progress: Progress) -> Sheet:
    """The points that the file's variables hold."""
    with reading_as("Octave's text form"):
        variables: dict[str, Array | None] = {}
        blocks = _blocks(data, progress)
        for block in blocks:
            variables.update(_variables(*block, blocks, progress))
            check_variables(len(variables))
        return arrays_sheet(variables, wanted, progress)


def _blocks(data: bytes, progress: Progress) -> _Blocks:
    """The name, type and text of each variable, followed by those of the variables within it."""
    for found, following in pairwise(chain(_VARIABLE.finditer(data), [None])):
        progress(0)
        if found:
            text = data[found.end() : following.start() if following else None]
            yield found[1].decode(), found[2].decode().strip(), text


def _variables(
    name: str, kind: str, text: bytes, blocks: _Blocks, progress: Progress
) -> Iterator[tuple[str, Array | None]]:
    """The variable, or each field of a structure. Cells are read if each holds one word."""
    if name.count(".") > MAX_NESTING:
        raise Refusal(f"has variables nested more than {MAX_NESTING} deep")
    sizes, shape, text = _sizes(text)
    if kind in ("scalar struct", "struct", "cell"):
        count = math.prod(shape) if kind == "cell" else sizes["length"]
        inner: list[tuple[str, Array | None]] = []
        for _ in range(count):
            field, its_kind, its_text = next(blocks)
            inner += _variables(f"{name}.{field}", its_kind, its_text, blocks, progress)
        if kind != "cell":
            yield from inner
            return
        words = [str(cell.flat[0]) for _, cell in inner if cell is not None and cell.size == 1]
        whole = len(words) == len(inner) == count
        yield name, np.array(words, object).reshape(shape, order="F") if whole else None
    elif kind.endswith("string") and "elements" in sizes:
        lines = [
            line for line in text.decode().split("\n") if line and not line.startswith("# length")
        ]
        yield name, np.array(lines[: sizes["elements"]], object)
    elif _NUMBERS.fullmatch(kind):
        numbers = _numbers(name, text, progress)
        if len(numbers) != math.prod(shape):
            raise Refusal(
                f"is damaged or cut short: {quoted(name)} should have {math.prod(shape):,} "
                f"numbers, but has {len(numbers):,}"
            )
        numbers = numbers.astype(np.float32) if kind.startswith("float") else numbers
        yield name, numbers.reshape(shape, order="F" if "ndims" in sizes else "C")
    else:
        yield name, None


def _sizes(text: bytes) -> tuple[dict[str, int], list[int], bytes]:
    """The sizes that are announced, the shape that they give, and the text after them."""
    sizes: dict[str, int] = {}
    shape: list[int] = []
    at = 0
    while "length" not in sizes and (field := _FIELD.match(text, at)):
        sizes[field[1].decode()] = int(field[2])
        at = field.end()
        if field[1] == b"ndims":
            end = text.index(b"\n", at)
            shape, at = [int(length) for length in text[at:end].split(maxsplit=32)], end
        elif field[1] in (b"rows", b"columns"):
            shape.append(int(field[2]))
    return sizes, shape, text[at:]


def _numbers(name: str, text: bytes, progress: Progress) -> Array:
    pieces = [np.empty(0)]
    at = 0
    while at < len(text):
        progress(0)
        end = text.find(b"\n", at + _BYTES_AT_ONCE) + 1 or len(text)
        words = re.sub(rb"#.*", b"", text[at:end]).replace(b"NA", b"nan").split()
        try:
            pieces.append(np.array(list(map(float, words))))
        except ValueError as error:
            raise Refusal(f"is damaged: {quoted(name)} holds more than numbers") from error
        at = end
    return np.concatenate(pieces)
