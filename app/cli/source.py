"""The FILE and the options that every command takes."""

import sys
from argparse import ArgumentError, ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..core.decimals import counted
from ..core.experiment import Experiment
from ..core.options import as_texts, options_of, with_texts
from ..core.problem import Problem
from ..core.rules import RULES
from ..core.settings import Settings
from ..files import tables
from ..files.errors import FileError
from ..files.saved import is_experiment, load_experiment


@dataclass(frozen=True)
class Source:
    """The file's experiment with the options applied, and how many rows were skipped."""

    experiment: Experiment
    problem: Problem
    skipped: int


def add_options(parser: ArgumentParser, title: str, defaults: Any) -> None:
    """One command-line option for each option that a dataclass declares."""
    group, texts = parser.add_argument_group(title), as_texts(defaults)
    for name, option in options_of(defaults).items():
        flag, about = "--" + name.replace("_", "-"), f"{option.help} (default: {texts[name]})"
        if isinstance(getattr(defaults, name), bool):
            group.add_argument(flag, action=BooleanOptionalAction, help=about)
        else:
            group.add_argument(flag, metavar="|".join(option.choices) or None, help=about)


def with_options(holder: Any, arguments: Namespace) -> Any:
    """A copy of a dataclass, with the options that were given."""
    given = {name: getattr(arguments, name) for name in options_of(holder)}
    try:
        return with_texts(holder, {k: text for k, text in given.items() if text is not None})
    except ValueError as error:
        name, _, cause = str(error).partition(": ")
        raise ArgumentError(None, f"--{name.replace('_', '-')}: {cause}") from None


def add_source(parser: ArgumentParser) -> None:
    """FILE, the choice of columns, and the settings."""
    parser.add_argument("file", metavar="FILE", type=Path, help="a saved experiment or a table")
    columns = parser.add_argument_group("columns of a table, by name or by number from 1")
    columns.add_argument("--inputs", metavar="A,B", help="the input columns")
    columns.add_argument("--target", metavar="COLUMN", help="the column of labels or values")
    columns.add_argument("--classes", metavar="A,B", help="the labels to keep, class 0 first")
    add_options(parser, "settings, which override the file's", Settings())


def _read(arguments: Namespace) -> tuple[Experiment, int]:
    path, columns = arguments.file, (arguments.inputs, arguments.target, arguments.classes)
    settings = with_options(Settings(), arguments)
    if is_experiment(path):
        if any(columns):
            raise FileError(path, "--inputs, --target and --classes are for tables only")
        saved = load_experiment(path)
        return replace(saved, settings=with_options(saved.settings, arguments)), 0
    table = tables.read_table(path)
    values = RULES[settings.rule].continuous and (arguments.task or "").lower() != "classify"
    imported = tables.extract(table, tables.choose(table, *columns, values=values))
    for note in imported.notes():
        print(f"{path.name}: {note}", file=sys.stderr)
    if imported.values:
        settings = replace(settings, task="fit")
    return Experiment(imported.points, settings), imported.skipped_count


def load_source(arguments: Namespace, needs_points: bool = True) -> Source:
    """Read FILE and apply the options. Bad input is a FileError or an ArgumentError."""
    experiment, skipped = _read(arguments)
    problem, start = Problem(experiment.points, experiment.settings), experiment.settings.start
    if arguments.start is not None and not problem.takes_start(start):
        wanted = f"{counted(problem.width - 1, 'weight')} and the bias"
        raise ArgumentError(
            None, f"--start: it needs {wanted}, not {counted(len(start), 'number')}"
        )
    if needs_points and not problem.size:
        raise FileError(arguments.file, "it has no labelled points to train on")
    return Source(experiment, problem, skipped)
