"""Checking a table that was worked by hand against the run."""

from .check import check_table
from .finding import Finding
from .rounding import agrees
from .table import WorkedTable

__all__ = ["Finding", "WorkedTable", "agrees", "check_table"]
