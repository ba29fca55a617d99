"""The table of steps: its columns, and their values for any stretch of a run."""

import numpy as np

from ..numbers.arrays import Floats, Numbers
from ..numbers.decimals import subscripted
from ..training.dataset import Dataset
from ..training.problem import Problem
from ..training.replay import StepRows

# Doubles hold nearly 16 digits, and the last few gather the rounding errors of a run.
_TRUSTED_DIGITS = 13
# The greatest power of ten that a double holds exactly.
_EXACT_POWER = 22


def step_columns(data: Dataset) -> list[str]:
    """The headings. Extra inputs carry on the numbering, so each x goes with the same w."""
    inputs = range(1, data.width)
    return [
        *("step", "epoch", "point"),
        *(f"x{j}" for j in inputs),
        *("target", "z", "output", "error"),
        *(f"w{j}" for j in inputs),
        data.settings.notation.word,
    ]


def step_headings(problem: Problem) -> list[str]:
    """The same columns as they are shown, under the inputs' own names if they have any."""
    data, columns = problem.data, step_columns(problem.data)
    if data.numbered:
        return [*map(subscripted, columns[:-1]), data.settings.bias_symbol]
    between = columns[data.width + 2 : -data.width]
    return [*columns[:3], *data.features.names, *between, *problem.unit_names]


def step_values(problem: Problem, rows: StepRows) -> list[Numbers]:
    """One array for each column.

    The three counters are integers that count from 1. The weights are those after the step.
    """
    with np.errstate(all="ignore"):
        z, error, weights = rows.z, rows.target - rows.output, rows.after
        if not rows.exact:
            z, error, weights = _as_on_paper(problem, rows)
    output = z if problem.data.unit.linear else rows.output
    shown = problem.settings.in_notation(weights)
    reals = [*rows.x.T[:-1], rows.target, z, output, error, *shown.T]
    # Adding 0 turns −0 into 0.
    return [rows.step, rows.epoch, rows.point + 1, *(column + 0.0 for column in reals)]


def _as_on_paper(problem: Problem, rows: StepRows) -> tuple[Floats, Floats, Floats]:
    """z, the error and the weights, without the residue that makes 0.1 + 0.2 − 0.3 not 0."""
    pull = float(problem.rate) * np.abs(rows.x[:, : problem.data.free]).max(axis=1, initial=0)
    size = np.maximum(np.abs(rows.before), np.abs(rows.after)).max(axis=1, initial=0)
    size = np.maximum(size, pull)[:, None]
    terms = np.abs(_trusted(rows.before, size) * rows.x).sum(axis=1)
    z = np.where(terms == 0, 0.0, _trusted(rows.z, terms))
    error = rows.target - (z if problem.data.unit.linear else rows.output)
    if problem.data.unit.linear:
        error = _trusted(error, np.maximum(terms, np.abs(rows.target)))
    return z, error, _trusted(rows.after, size)


def _trusted(values: Floats, size: Floats) -> Floats:
    """Rounded to the digits that can be trusted in a sum whose terms are about `size`."""
    decimals = _TRUSTED_DIGITS - 1 - np.floor(np.log10(size))
    power = 10.0 ** np.abs(decimals)
    tidy = np.where(decimals > 0, np.rint(values * power) / power, np.rint(values / power) * power)
    return np.where(np.abs(decimals) <= _EXACT_POWER, tidy, values)
