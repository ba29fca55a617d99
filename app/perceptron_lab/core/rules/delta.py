"""The delta rule for a linear neuron, w ← w + η (target − ŷ) x, online and summed over an epoch."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from ..numbers.arrays import Ints, Mask, Numbers
from ..numbers.decimals import bracketed, number, rate_text, rounded
from ..training.descent import DECAY
from ..wording.arithmetic import Beat, Working
from .rule import Rows, Rule

if TYPE_CHECKING:
    from ..training.problem import Problem

SETTLED = 1e-9


def learn(
    inputs: Rows,
    targets: Rows,
    laps: Rows,
    first: int,
    w: Rows,
    rates: Rows,
    constants: Rows,
    trail: Rows,
    mistakes: Rows,
) -> None:
    """Show the unit each point in turn; `rule.Learn` describes the arguments.

    Online, each change goes straight into the weights. In a batch it goes into a second vector
    behind them, which is added to the weights when the epoch ends.
    """
    decay, level, fitting = constants
    width = len(rates)
    into = len(w) - width
    for lap in range(len(laps)):
        steps = first + lap * len(laps[lap])
        share = 1 / (1 + decay * (steps // len(targets)))
        count = 0
        for i in laps[lap]:
            x, target = inputs[i], targets[i]
            y = w[0] * x[0]
            for j in range(1, width):
                y += w[j] * x[j]
            error = target - y
            count += error != 0 if fitting else (y >= level) != (target >= level)
            for j in range(width):
                w[into + j] += rates[j] * share * error * x[j]
        if into and (steps + len(laps[lap])) % len(targets) == 0:
            for j in range(width):
                w[j] += w[into + j]
                w[into + j] = 0.0
        mistakes[lap] = count
        for j in range(len(w)):
            trail[lap][j] = w[j]


def _level(problem: Problem) -> float:
    return (problem.settings.low_target + 1) / 2


def _constants(problem: Problem) -> tuple[float, ...]:
    settings = problem.settings
    return DECAY * settings.decay, _level(problem), float(settings.fitting)


def _settled(before: Numbers, after: Numbers, _mistakes: Ints) -> Mask:
    still: Mask = np.abs(after - before).max(axis=-1) <= SETTLED * np.abs(after).max(axis=-1)
    return np.asarray(still.all(axis=-1))


def _automatic_rate(problem: Problem) -> Fraction:
    return problem.descent.plan.rate


def _opening(step: Working) -> tuple[Beat, Beat, str]:
    error = step.target - step.z
    target, output = step.show(step.target), step.show(step.z)
    if error and target == output:
        target, output = number(step.target, 12), number(step.z, 12)
    text = f"target − ŷ = {target} − {bracketed(output)} = "
    slowed = step.settings.decay and step.epochs_done
    rate = (
        rounded(step.rate / (1 + DECAY * step.epochs_done), 4) if slowed else rate_text(step.rate)
    )
    change = f"{rate}·{bracketed(step.show(error))}·{step.vector(step.x)}"
    return step.weigh("ŷ"), Beat("Compare", text, step.show(error)), change


def _explain_online(step: Working) -> tuple[Beat, ...]:
    weigh, compare, change = _opening(step)
    return weigh, compare, step.moved(f"+ {change}")


def _explain_batch(step: Working) -> tuple[Beat, ...]:
    weigh, compare, change = _opening(step)
    if step.ends_epoch:
        return (
            weigh,
            compare,
            step.moved(f"+ sum {step.vector(step.after - step.before)}"),
        )
    return (
        weigh,
        compare,
        Beat("Add to the epoch's sum", f"+ {change} → ", step.vector(step.memory)),
    )


ONLINE = Rule(
    "Online",
    learn,
    lambda problem, z, _wanted: z >= _level(problem),
    _explain_online,
    outline=(Beat("Compare", "error = target − ŷ"), Beat("Update", "add η·error·x")),
    uses=frozenset({"rate", "order", "epochs", "decay", "targets"}),
    levels=lambda problem: (_level(problem),),
    constants=_constants,
    default_rate=_automatic_rate,
    settled=_settled,
    updates=lambda _mistakes, steps, _epochs: steps,
    continuous=True,
)
BATCH = replace(
    ONLINE,
    title="Batch",
    explain=_explain_batch,
    updates=lambda _mistakes, _steps, epochs: epochs,
    batch=True,
)
