"""Importing tables of points from text and spreadsheet files, and exporting them as CSV."""

from .guessing.choice import Choice, choose, guess
from .guessing.extraction import Imported, extract
from .parsing.table import Skipped, Table
from .reading import read_cells, read_table, read_text, split_cells
from .writing import points_text, spreadsheet_text, write_points

__all__ = [
    "Choice",
    "Imported",
    "Skipped",
    "Table",
    "choose",
    "extract",
    "guess",
    "points_text",
    "read_cells",
    "read_table",
    "read_text",
    "split_cells",
    "spreadsheet_text",
    "write_points",
]
