"""Numbers as they are written in tables."""

from collections.abc import Callable

import numpy as np

from ..core.numbers.arrays import Numbers


def number_text(number: float) -> str:
    """The shortest decimal that reads back as this number."""
    return repr(number).removesuffix(".0")


def number_texts(numbers: Numbers, spell: Callable[[float], str] = number_text) -> list[str]:
    """The text of each number in a column. A value that recurs is spelt only once."""
    # Comparing bits keeps −0 apart from 0.
    bits, places = np.unique(numbers.view(f"i{numbers.itemsize}"), return_inverse=True)
    texts = [spell(number) for number in bits.view(numbers.dtype).tolist()]
    return list(np.array(texts, object)[places].tolist())
