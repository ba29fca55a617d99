"""A table that has been read, before its inputs and target are chosen."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ....core.numbers.arrays import Ints
from .cells import folded
from .column import Column
from .declaration import Declaration
from .vocabulary import SET_NAME, TEST, TRAIN


class Skipped(NamedTuple):
    """A row that gave no point. Lines are numbered from 1, as an editor shows them."""

    line: int
    reason: str


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of equal length, counted from 0.

    `header` holds the file's own names, with "" for a column that it leaves unnamed, and `roles`
    what an Orange file says each is for. `lines` is (n,) and gives each row's line. Rows of the
    wrong length are in no column: `ragged` lists the first of them.
    """

    source: str
    names: tuple[str, ...]
    header: tuple[str, ...]
    roles: tuple[str, ...]
    columns: tuple[Column, ...]
    lines: Ints
    ragged: tuple[Skipped, ...]
    ragged_count: int
    notes: tuple[str, ...]
    declaration: Declaration | None = None

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def numeric(self) -> tuple[bool, ...]:
        """Which columns hold mostly numbers."""
        return tuple(column.numeric for column in self.columns)

    @cached_property
    def set_column(self) -> int | None:
        """The column that divides the rows into training and test points, if there is one."""
        if self.declaration:
            return len(self.columns) - 1 if self.declaration.tested else None
        for at, (name, column) in enumerate(zip(self.header, self.columns, strict=True)):
            named = folded(name) == SET_NAME and len(self.columns) > 2 and not column.tally[0]
            if named and column.spellings and set(column.spellings) <= {TRAIN, TEST}:
                return at
        return None

    def sample(self, rows: int = 20) -> list[list[str]]:
        """The cells of the first rows, as they were understood."""
        return [[column.text(row) for column in self.columns] for row in range(len(self))[:rows]]

    def labels(self, column: int) -> dict[str, int]:
        """The count of each label in a column, in ascending order of label."""
        return self.columns[column].labels()
