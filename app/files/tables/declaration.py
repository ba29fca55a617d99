"""A first line that says what an exported table holds, where guessing would get it wrong.

It is a comment in the form of a query string, so that it has no comma, quote or formula in it.
"""

from dataclasses import dataclass
from urllib.parse import parse_qs, urlencode

from ...core.points import MAX_CLASSES, Points
from .cells import UNKNOWN, folded, is_missing, is_word, unguarded
from .limits import MAX_LINE_BYTES
from .lines import SEPARATORS, filled, split
from .vocabulary import SET_NAME

MARK = "# perceptron-lab: "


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
    """The columns are the coordinates, a label if there are `classes`, and the set if `tested`.

    With `values`, the last coordinate is a value to fit.
    """

    names: tuple[str, ...]
    target: str
    classes: tuple[str, ...]
    tested: bool
    values: bool

    @classmethod
    def of(cls, points: Points, values: bool) -> "Declaration":
        """What these points need. Values to fit have labels only to mark the “?” points."""
        labelled = not values or bool((points.labels < 0).any())
        classes = points.classes if labelled else ()
        return cls(points.names, points.target, classes, bool(points.held_out.any()), values)

    @property
    def labels(self) -> tuple[str, ...]:
        """What stands for each class in the cells: its name if that is safe, or else its number."""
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


def read_declaration(data: bytes) -> Declaration | None:
    """The declaration that a text begins with, unless its header has since been changed."""
    if not data.startswith(MARK.encode()):
        return None
    first, header, *_ = *data[: 2 * MAX_LINE_BYTES].decode(errors="replace").split("\n", 2), ""
    fields = parse_qs(first.removeprefix(MARK).rstrip(",;\t "), keep_blank_values=True)
    names, classes = (tuple(fields.get(key, ())) for key in ("column", "class"))
    target = fields.get("target", [""])[0]
    found = Declaration(names, target, classes, "tested" in fields, "values" in fields)
    if not names or len(set(classes)) < len(classes) or len(header) > MAX_LINE_BYTES:
        return None
    if not (2 <= len(classes) <= MAX_CLASSES or (found.values and not classes)):
        return None
    wanted = found.header[: filled(found.header)]
    rows = ([unguarded(cell) for cell in split(header, sign)] for sign in SEPARATORS)
    return found if any(row[: filled(row)] == wanted for row in rows) else None
