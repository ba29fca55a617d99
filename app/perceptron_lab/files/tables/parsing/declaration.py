"""The comment line that describes an exported table whose columns would be guessed wrongly.

It has the form of a query string, so that it has no comma, quote or formula in it.
"""

from dataclasses import dataclass
from itertools import islice, product
from urllib.parse import parse_qs, urlencode

from ....core.experiment.points import MAX_CLASSES, Points
from ..limits import Refusal
from .cells import UNKNOWN, folded, is_missing, is_word, unguarded
from .lines import SEPARATORS, filled, numbered, split
from .vocabulary import SET_NAME

MARK = "# perceptron-lab: "
# It is looked for within this many lines and bytes of the top.
_TITLE_LINES, _TOP = 30, 10_000


def are_plain(classes: tuple[str, ...]) -> bool:
    """Whether these names of classes can stand in cells and still be told apart."""
    keys = {folded(name) for name in classes}
    return len(keys) == len(classes) and all(
        name == " ".join(name.split()) and name.isprintable() and name != UNKNOWN
        and not is_missing(name) and (is_word(name) or folded(name) == name.removeprefix("+"))
        for name in classes
    )  # fmt: skip


@dataclass(frozen=True)
class Declaration:
    """A description of an exported table's columns.

    They are the coordinates, a label if there are `classes`, and the set if `tested`.
    With `values`, the last coordinate is a value to fit.
    """

    names: tuple[str, ...]
    target: str
    classes: tuple[str, ...]
    tested: bool
    values: bool

    @classmethod
    def of(cls, points: Points, values: bool) -> "Declaration":
        """The declaration for these points. Values to fit have labels only to mark “?” points."""
        labelled = not values or bool((points.labels < 0).any())
        classes = points.classes if labelled else ()
        return cls(points.names, points.target, classes, bool(points.held_out.any()), values)

    @property
    def labels(self) -> tuple[str, ...]:
        """The text written for each class: its name if that is safe, or else its number."""
        if are_plain(self.classes):
            return self.classes
        return tuple(str(number) for number in range(len(self.classes)))

    @property
    def header(self) -> list[str]:
        """The names of the columns, each on one line."""
        names = [*self.names, *([self.target] if self.classes else [])]
        printable = ("".join(c if c.isprintable() else " " for c in name) for name in names)
        return [*(" ".join(name.split()) for name in printable), *[SET_NAME] * self.tested]

    def line(self) -> str:
        """The declaration, as it stands above the header."""
        fields = [*(("column", name) for name in self.names), ("target", self.target)]
        fields += [("class", name) for name in self.classes]
        fields += [(name, "yes") for name in ("tested", "values") if getattr(self, name)]
        return f"{MARK}{urlencode(fields)}\n"


def read_declaration(data: bytes) -> tuple[Declaration, int] | None:
    """The declaration near the top of a text, if there is one, and the line of its header."""
    opening = list(islice(numbered(data), _TITLE_LINES)) if MARK.encode() in data[:_TOP] else []
    at = next(
        (k for k, (_, line) in enumerate(opening) if line.lstrip('" ,;\t').startswith(MARK)), None
    )
    if at is None:
        return None
    number, line = opening[at]
    fields = parse_qs(line.partition(MARK)[2].rstrip('",;\t '), keep_blank_values=True)
    names, classes = (tuple(fields.get(key, ())) for key in ("column", "class"))
    target = fields.get("target", [""])[0]
    found = Declaration(names, target, classes, "tested" in fields, "values" in fields)
    counted = 2 <= len(set(classes)) == len(classes) <= MAX_CLASSES or (
        found.values and not classes
    )
    wanted = [folded(name) for name in found.header[: filled(found.header)]]
    # A header of nothing but empty names is a blank line.
    below = [(number + 1, "")] if not wanted else opening[at + 1 :]
    for (place, header), sign in product(below if names and counted else (), SEPARATORS):
        row = [folded(unguarded(cell)) for cell in split(header, sign)]
        if row[: filled(row)] == wanted:
            return found, place
    raise Refusal(f"line {number} describes other columns than the table now has. Delete that line")
