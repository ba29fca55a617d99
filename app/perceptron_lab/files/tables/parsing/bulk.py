"""Many lines at once, through polars. Any line that it cannot vouch for goes back to the Grid."""

import numpy as np
import polars as pl

from ....core.numbers.arrays import Ints, Mask
from ..limits import MAX_LINE_BYTES
from .grid import Grid
from .lines import SPACES, comment, split

_FEED = ord("\n")


class BulkReader:
    """Fills a Grid from blocks of whole lines."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.separator = grid.layout.separator
        notation = grid.layout.notation
        self.comma = notation.decimals == "," and self.separator != ","
        # polars would take the point in 1.234 for a decimal point whatever the file means by it.
        self.signs_of_doubt = b"#" if "." in notation.decimals else b"#."
        # Parsing straight to numbers is fastest, for as long as nearly every cell is one.
        self.plain = list(grid.layout.numeric)

    def read(self, block: bytes, first: int) -> int:
        """Read a block into the slots from `first`, and return how many lines it had."""
        text = _single_spaced(block) if self.separator == SPACES else block
        signs = np.frombuffer(text, np.uint8)
        ends = np.flatnonzero(signs == _FEED)
        starts = np.append(0, ends[:-1] + 1)
        blank = starts == ends
        frame = self._frame(text, len(ends), int(blank.sum()))
        slots = slice(first, first + len(ends))
        doubtful = self._misshapen(signs, ends, frame) | (ends - starts > MAX_LINE_BYTES)
        for sign in self.signs_of_doubt:
            if sign in text:
                doubtful[np.searchsorted(ends, np.flatnonzero(signs == sign))] = True
        empty = np.ones(len(ends), np.bool_)
        for at, cells in enumerate(frame.get_columns()):
            if self.plain[at]:
                self.grid.numbers[at, slots] = cells.to_numpy()
                doubtful |= ~np.isfinite(self.grid.numbers[at, slots])
                empty[:] = False
            else:
                doubtful |= self._read_text(at, cells, slots)
                empty &= self.grid.codes[at, slots] == self.grid.words[at].get("", -1)
        self.grid.kept[slots] = ~blank
        again = np.flatnonzero((doubtful | empty) & ~blank)
        if len(again) and text is not block:
            ends = np.flatnonzero(np.frombuffer(block, np.uint8) == _FEED)
            starts = np.append(0, ends[:-1] + 1)
        spans = zip(starts[again].tolist(), ends[again].tolist(), strict=True)
        self.grid.read((again + first).tolist(), [block[start:end] for start, end in spans])
        return len(ends)

    def _frame(self, text: bytes, lines: int, blank: int) -> pl.DataFrame:
        """One row for each line. Quotes are left in, so that a stray one cannot swallow rows."""
        names = [f"c{at}" for at in range(self.grid.width)]
        while True:
            kinds = [pl.Float64() if plain else pl.String() for plain in self.plain]
            frame = pl.read_csv(
                # A header stops polars from judging the width, or compression, by the first line.
                self.separator.join(names).encode() + b"\n" + text,
                separator=self.separator,
                schema=dict(zip(names, kinds, strict=True)),
                quote_char=None,
                decimal_comma=self.comma,
                ignore_errors=True,
                truncate_ragged_lines=True,
            )
            plain = [
                was and cells.null_count() - blank <= lines // 50
                for was, cells in zip(self.plain, frame.get_columns(), strict=True)
            ]
            if plain == self.plain:
                return frame
            self.plain = plain

    def _misshapen(self, signs: Ints, ends: Ints, frame: pl.DataFrame) -> Mask:
        """The lines with too few or too many cells."""
        marks = signs == ord(self.separator)
        needed = self.grid.width - 1
        none_short = not frame.to_series(needed).null_count()
        if none_short and np.count_nonzero(marks) == needed * len(ends):
            return np.zeros(len(ends), np.bool_)
        extra = np.diff(np.searchsorted(np.flatnonzero(marks), ends), prepend=0) - needed
        if self.separator == SPACES:
            return np.asarray(extra != marks[ends - 1])
        wrong = extra < self.grid.layout.least - self.grid.width
        # One separator more, at the very end of the line, adds no cell.
        return np.asarray(wrong | (extra > marks[ends - 1]))

    def _read_text(self, at: int, cells: pl.Series, slots: slice) -> Mask:
        """Fill a column's slots, looking at each different word once; return the rows in doubt."""
        numbers, codes = self.grid.numbers[at, slots], self.grid.codes[at, slots]
        doubtful = np.zeros(len(cells), np.bool_)
        rest: slice | Mask = slice(None)
        if self.grid.layout.numeric[at]:
            bare = cells.str.strip_chars(" ").str.replace(r'^"([^"]*)"$', "${1}")
            bare = bare.str.replace("−", "-", literal=True)
            if self.comma:
                bare = bare.str.replace(",", ".", literal=True)
            numbers[:] = bare.cast(pl.Float64, strict=False).to_numpy()
            rest = ~np.isfinite(numbers)
            cells = cells.filter(pl.Series(rest))
        cells = cells.fill_null("")
        different = cells.unique()
        which = cells.cast(pl.Enum(different)).to_physical().to_numpy()
        words = different.to_list()
        doubt = [_in_doubt(word, self.separator) for word in words]
        meanings = [
            (0.0, 0) if unsure else self.grid.meaning(at, "".join(split(word, self.separator)))
            for word, unsure in zip(words, doubt, strict=True)
        ]
        found = np.array(meanings).reshape(-1, 2).T
        numbers[rest], codes[rest] = found[0].take(which), found[1].astype(np.int32).take(which)
        if any(doubt):
            doubtful[rest] = np.array(doubt).take(which)
        return doubtful


def _in_doubt(cell: str, separator: str) -> bool:
    """Whether the text may be more or less than one cell, or the start of a comment."""
    if len(cell) > MAX_LINE_BYTES or comment(cell) is not None:
        return True
    if separator == SPACES and cell and cell.split() != [cell]:
        return True
    return '"' in cell and not (cell.count('"') == 2 and cell[0] == cell[-1] == '"')


def _single_spaced(block: bytes) -> bytes:
    """With one space between cells and none at the start of a line."""
    signs = np.frombuffer(block.replace(b"\t", b" "), np.uint8)
    gap = signs == ord(" ")
    spare = gap & np.append(True, (gap | (signs == _FEED))[:-1])
    return (signs[~spare] if spare.any() else signs).tobytes()
