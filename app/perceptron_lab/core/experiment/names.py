"""The one name by which each column and each class is shown, made from the user's own."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..numbers.decimals import subscripted, symbol
from .points import Points

_LONGEST_COLUMN, _LONGEST_CLASS = 28, 18
# The program's own symbols and headings, for which a column must not be taken.
_TAKEN = re.compile(
    r"[bgwzEηθŷ]|[hpw][0-9₀-₉]+|w\[.*|theta|step|epoch|point|unit|target|output|error"
)
# A letter, then nothing that could be read as part of a sum.
_WORDS = re.compile(r"[^\W\d_][^-+−=*·<>≤,^²′]*")


def elided(name: str, longest: int = _LONGEST_COLUMN) -> str:
    """On one line, and without its middle if it is long, as names tend to differ at their ends."""
    name, end = " ".join(name.split()), (longest - 1) // 3
    return (
        name if len(name) <= longest else f"{name[: longest - 1 - end]}…{name[len(name) - end :]}"
    )


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    """Names that are blank, or that look alike, are told apart by their places."""
    counts = Counter(names := list(names))
    return tuple(
        name if name and counts[name] == 1 else f"{name} #{place}".strip()
        for place, name in enumerate(names, 1)
    )


def _column(name: str) -> str:
    if re.fullmatch(r"x[0-9]+", name):
        return subscripted(name)
    return f"“{name}”" if _TAKEN.fullmatch(name) else name


@lru_cache(maxsize=8)
def _columns(names: tuple[str, ...]) -> tuple[str, ...]:
    return _distinct(_column(elided(name)) for name in names)


def column_names(points: Points) -> tuple[str, ...]:
    """Each column's name. x1 is written x₁, and a name such as b is put in quotes."""
    return _columns(points.names)


def are_numbered(names: Sequence[str]) -> bool:
    """Whether these are just x₁, x₂, …"""
    return all(name == symbol("x", j) for j, name in enumerate(names))


def as_term(name: str) -> str:
    """A column's name, fit to stand in a sum: in quotes if it is like 2020 or a-b."""
    return name if name[0] + name[-1] == "“”" or _WORDS.fullmatch(name) else f"“{name}”"


def product_name(first: str, second: str) -> str:
    """x₁x₂, age·height or age²."""
    left, right = (f"({name})" if " " in name else name for name in (first, second))
    if first == second:
        return f"{left}²"
    return left + right if are_numbered([first, second]) else f"{left}·{right}"


@lru_cache(maxsize=8)
def _labels(classes: tuple[str, ...]) -> tuple[str, ...]:
    return _distinct(elided(name, _LONGEST_CLASS) for name in classes)


def label_name(points: Points, label: int) -> str:
    """A class's own label."""
    return _labels(points.classes)[label]


def class_name(points: Points, label: int, word: str = "class") -> str:
    """“class 1”, or the label alone if it is a word."""
    name = label_name(points, label)
    return name if any(map(str.isalpha, name)) else f"{word} {name}"


def has_own_labels(points: Points) -> bool:
    """Whether the labels are other than 0, 1, …"""
    return any(name != str(label) for label, name in enumerate(points.classes))
