"""Finding the sheet that the user asked for, and naming sheets and variables in messages."""

from collections.abc import Sequence

from ..limits import Refusal
from ..parsing.cells import quoted

_NAMED = 12


def find_page(names: Sequence[str], wanted: str) -> int:
    """The place of the sheet with this name, in any case, or else with this number from 1."""
    loose = [name.strip().casefold() for name in names]
    numbers = [str(number) for number in range(1, len(names) + 1)]
    key = wanted.strip().casefold()
    for keys, sought in ((names, wanted), (loose, key), (numbers, key)):
        if sought in keys:
            return keys.index(sought)
    raise Refusal(f"has no sheet {quoted(wanted)}. It has {listed(names)}")


def listed(names: Sequence[str]) -> str:
    """The names as a sentence lists them, or the first few of many."""
    words = [quoted(name) for name in names[:_NAMED]]
    words += [f"{len(names) - _NAMED:,} more"] * (len(names) > _NAMED)
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]])) or "none"
