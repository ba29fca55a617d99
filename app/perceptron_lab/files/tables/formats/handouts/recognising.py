"""Telling a handout's points from an ordinary table, by the first lines alone."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ....progress import Progress
from ...limits import MAX_HANDOUT_BYTES, check_bytes
from ...parsing.sheet import Sheet
from .brackets import WRAPPER
from .coordinates import coordinates_sheet, points_on
from .lists import ASSIGNMENT, lists_sheet

_LIST = re.compile(rf"(?:{ASSIGNMENT})?\s*+(?:{WRAPPER}\(|[(\[{{])")
_ROW = re.compile(r"\d[\s,;|]++[-+−.]*+\d|\d *+[;\t|]|\d,(?! )|[,;\t|] *+[-+−.]*+\d")
# Below such a heading, brackets hold the vectors of a calculation by hand.
_WORKING = re.compile(
    r"\b(?:Δ?w\w?|weights?|theta\w*|θ\w?|b|bias|z|net|out(?:put)?|step|epoch|iteration)\b", re.I
)
_SEEN = 1_000


def handout_sheet(
    data: bytes, opening: Mapping[int, str], page: str | None, progress: Progress
) -> Sheet | None:
    """The points of a handout that opens with these numbered lines. None for any other text."""
    opening = {number: _narrow(line) for number, line in opening.items()}
    lines = [line[:_SEEN] for line in opening.values()]
    if not any(sign in line for line in lines for sign in "([{"):
        return None
    first = next(
        (at for at, line in enumerate(lines) if points_on(line) or _LIST.match(line)), None
    )
    if first is None:
        return None
    titles = [line for line in lines[:first] if "=" not in line and not line.endswith((".", ":"))]
    if any(map(_ROW.search, titles)):
        return None
    if "=" not in lines[first] and any(map(_WORKING.search, titles)):
        return None
    body = list(opening.values())[first:]
    bracketed = [line for line in body if "(" in line or "[" in line]
    labelled = [line for line in bracketed if any(label for _, label in points_on(line))]
    rest = [line for line in body if line not in labelled]
    # One line such as “w = [0, 0]; b = 0” does not make a program a list of points.
    as_coordinates = 2 * len(labelled) > len(bracketed) or (
        bool(labelled) and all(points_on(line) and "=" not in line for line in bracketed)
    )
    if as_coordinates and _count_rows(rest) >= len(labelled):
        return None
    if not as_coordinates and (not _LIST.match(body[0]) or _count_rows(body)):
        return None
    check_bytes(len(data), MAX_HANDOUT_BYTES, "lists points in brackets, and is")
    start = list(opening)[first] - 1
    text = "\n" * start + _narrow(data.split(b"\n", start)[-1].decode())
    sheet = (
        coordinates_sheet(text, progress) if as_coordinates else lists_sheet(text, page, progress)
    )
    notes = [
        f"Line {number} was read as a title, not as a point."
        for number, line in list(opening.items())[:first]
        if re.search(r"\d\D+\d|\d[)\]]", line) and "=" not in line
    ]
    return replace(sheet, notes=(*notes, *sheet.notes))


def _narrow(text: str) -> str:
    """The text with the full-width punctuation of East Asian handouts replaced by ASCII."""
    for wide, plain in zip("（）［］，；：＝", "()[],;:=", strict=True):
        text = text.replace(wide, plain)
    return text


def _count_rows(lines: Sequence[str]) -> int:
    """How many of the lines look like a table's rows, outside any brackets."""
    count = depth = 0
    for line in lines:
        outside = ""
        for piece in re.split(r"([][(){}])", re.split(r"\s[#%]", line)[0]):
            depth = max(0, depth + (piece in ("(", "[", "{")) - (piece in (")", "]", "}")))
            outside += piece * (depth == 0)
        count += "=" not in outside and _ROW.search(outside) is not None
    return count
