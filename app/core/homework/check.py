"""Finding the first slip in a hand table, or the convention that explains it."""

import math
from dataclasses import replace

from ..points import Points
from ..problem import Problem
from ..settings import Settings
from ..training import Training
from .comparison import Comparison, Reading, Unsuited
from .conventions import Convention, other_conventions
from .explanation import agreement, arithmetic, difference, other_convention
from .finding import Finding
from .headings import weight_of
from .table import WorkedTable

_HAND_ROWS = 200


def check_table(points: Points, settings: Settings, table: WorkedTable, unit: int = 0) -> Finding:
    """Compare a table with the run. `unit`, from 0, serves for rows that do not name their own."""
    problem = Problem(points, settings)
    try:
        comparison = Comparison(problem, table, unit)
    except Unsuited as cause:
        return Finding(False, str(cause), checked=False)
    if right := comparison.explained_by(Convention()):
        return Finding(
            True,
            "\n".join([agreement(table, right), *table.notes]),
            step=_step_in_run(problem, int(right.steps[-1])),
            unit=int(comparison.units[-1]),
        )
    readings = comparison.readings(Convention())
    for convention in other_conventions(problem, comparison.keys):
        if explained := comparison.explained_by(convention):
            alike = [reading for reading in readings if reading.layout == explained.layout]
            return _slip(comparison, table, min(alike or readings, key=_doubt), convention)
    # A heading of θ says what its numbers are, so their sign is not the slip to report.
    for notation in {"b", "theta"} & set(map(weight_of, table.columns)) - {settings.notation}:
        readings += comparison.readings(Convention((("notation", notation),)))
    finding = _slip(comparison, table, reading := min(readings, key=_doubt), Convention())
    return replace(
        finding, explanation=finding.explanation + _later_slip(comparison, table, reading)
    )


def _later_slip(comparison: Comparison, table: WorkedTable, reading: Reading) -> str:
    """For a table that may follow another convention and hold a slip as well."""
    if reading.count == 1 or len(table.rows) > _HAND_ROWS:
        return ""
    names: tuple[str, ...] = ()
    problem, (row, at) = comparison.problem, reading.first
    row += 1
    for convention in other_conventions(problem, comparison.keys):
        for other in comparison.readings(convention) if len(convention.changes) == 1 else ():
            if other.first[0] > row and other.count < reading.count:
                (row, at), names = other.first, convention.names(problem)
    place = f"row {row + 1}, column {table.headings[at]}"
    return (
        f"\nIf your book's convention is “{'; '.join(names)}”, the first slip is in {place}."
        * bool(names)
    )


def _doubt(reading: Reading) -> tuple[bool, int, int]:
    """Least for the likeliest reading: a lone slip, or else the one that stays right longest."""
    return reading.count > 1, -reading.first[0], reading.count


def _slip(
    comparison: Comparison, table: WorkedTable, reading: Reading, convention: Convention
) -> Finding:
    problem, (row, at) = comparison.problem, reading.first
    unit, names = int(comparison.units[row]), convention.names(problem)
    lines = [difference(table, reading), *arithmetic(reading, row, unit)]
    if names:
        lines.insert(0, other_convention(convention, names))
    elif problem.settings.start == "random" and reading.steps[row] <= 1:
        lines.append("The starting weights are random here; set those that the exercise gives.")
    expected = float(reading.truth[row, at])
    return Finding(
        False,
        "\n".join([*lines, *table.notes]),
        row=row + 1,
        column=table.columns[at],
        expected=float(f"{expected:.15g}") if math.isfinite(expected) else None,
        found=float(comparison.allowance.values[row, at]),
        step=_step_in_run(problem, int(reading.steps[row])),
        cell=(row, at),
        switch=convention.switch(problem),
        conventions=names,
        unit=unit,
    )


def _step_in_run(problem: Problem, step: int) -> int:
    """The step itself; past the end of the run, the one that it repeats, or else the last."""
    training = Training(problem)
    while not training.done and training.steps < step:
        training.advance()
    run = training.run()
    if step <= run.steps:
        return step
    if run.status not in ("converged", "cycling") or problem.settings.order != "listed":
        return run.steps
    period = problem.size * (run.epochs - run.repeats if run.status == "cycling" else 1)
    return run.steps - (run.steps - step) % period
