"""Writing a handout's rows as text."""

from collections.abc import Iterable, Sequence

from ....progress import Progress
from ...parsing.sheet import escaped


def rows_text(rows: Iterable[tuple[int, Sequence[str]]], progress: Progress) -> bytes:
    """Tab-separated rows, each on the line with its number unless earlier ones have passed it."""
    lines: list[str] = []
    for count, (number, cells) in enumerate(rows, 1):
        if count % 500 == 0:
            progress(1)
        lines += [""] * (number - 1 - len(lines))
        lines.append("\t".join(escaped(cell, "\t") for cell in cells))
    return "\n".join([*lines, ""]).encode()
