"""`check`: find the first slip in a hand calculation."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from ..core.homework import Finding, check_table
from ..files.errors import FileError
from ..files.worked_table import read_worked
from .source import add_source, load_source
from .trace import chosen_unit

SLIP = 1


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add_source(parser)
    parser.add_argument("table", metavar="TABLE", type=Path, help="the table worked by hand")
    parser.add_argument(
        "--unit", type=int, metavar="N", help="the output unit that was worked (default: 1)"
    )
    parser.add_argument("--json", action="store_true", help="report as JSON")


def _report(finding: Finding) -> dict[str, Any]:
    slip = ("row", "column", "expected", "found", "step", "conventions", "switch")
    fields = ("ok", *(() if finding.ok else slip), "explanation")
    return {name: getattr(finding, name) for name in fields}


def run(arguments: Namespace) -> int:
    """Compare the table with the run and print what was found."""
    problem = load_source(arguments).problem
    unit = chosen_unit(arguments, problem) or 0
    table = read_worked(arguments.table, problem.points.names)
    finding = check_table(problem.points, problem.settings, table, unit)
    if not finding.checked:
        raise FileError(arguments.table, finding.explanation)
    if arguments.json:
        print(json.dumps(_report(finding)))
    else:
        print(finding.explanation)
        if finding.switch:
            options = (f"--{name} {text.replace(' ', '')}" for name, text in finding.switch.items())
            print(f"To check it that way, add: {' '.join(options)}")
    return 0 if finding.ok else SLIP
