"""Size limits for tables, and the error that refuses a table."""

from ...core.experiment.points import MAX_POINTS

MAX_BYTES = 500_000_000
MAX_UNPACKED_BYTES = 300_000_000
# These formats take many times their own size in memory.
MAX_XLS_BYTES = 50_000_000
MAX_ODS_BYTES = 100_000_000
MAX_ODS_TAGS = 4_000_000
MAX_HANDOUT_BYTES = 5_000_000
MAX_VARIABLES = 200
MAX_NESTING = 10
MAX_ROWS = MAX_POINTS
# Some files have an empty line after every row.
MAX_LINES = 2 * MAX_ROWS + 10_000
MAX_LINE_BYTES = 100_000
MAX_TABLE_COLUMNS = 2_000
MAX_CELLS = 50_000_000
# For tables that are handed over cell by cell, as text.
MAX_SMALL_BYTES = 20_000_000
MAX_LISTED = 1_000


class Refusal(Exception):
    """An error that says why a table is refused. The reader adds the file's name."""


def check_size(lines: int, columns: int) -> None:
    """Refuse a table of this shape, if need be, before any memory is set aside for it."""
    if lines > MAX_LINES:
        raise Refusal(f"has more than {MAX_LINES:,} lines; the limit is {MAX_ROWS:,} rows")
    if columns > MAX_TABLE_COLUMNS:
        raise Refusal(f"has {columns:,} columns; the limit is {MAX_TABLE_COLUMNS:,}")
    if lines * columns > MAX_CELLS:
        raise Refusal(f"has more than {MAX_CELLS:,} cells, which is the limit")


def check_bytes(size: int, limit: int, what: str = "is") -> None:
    """Refuse a file that is, or unpacks to, more bytes than its format's limit."""
    if size > limit:
        raise Refusal(f"{what} more than the limit of {limit // 1_000_000} MB. Save it as CSV")


def check_variables(count: int) -> None:
    """Refuse a file with more variables than could be compared with one another."""
    if count > MAX_VARIABLES:
        raise Refusal(f"has more than {MAX_VARIABLES} variables. Save only the points and labels")
