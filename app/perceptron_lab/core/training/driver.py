"""The one training loop. Python runs it on lists, and numba compiles it for arrays."""

import marshal
import zlib
from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

from ..rules.rule import Rule

# A list when Python runs the loop, and an array when numba has compiled it.
Rows: TypeAlias = Any
Driver: TypeAlias = Callable[..., None]
# How many numbers the driver records for each lap.
RECORDED = 5


@cache
def make_driver(rule: Rule, respond: Callable[..., tuple[float, bool]]) -> Driver:
    """The loop for one rule, on a unit with this `respond`."""
    error_of, batch, linear = rule.error, rule.batch, rule.unit.linear
    # numba's cache watches this file alone. With this in the closure, it sees a changed rule too.
    stamp = zlib.crc32(marshal.dumps((respond.__code__, error_of.__code__), 2))

    def drive(
        inputs: Rows, targets: Rows, laps: Rows, first: int, w: Rows, rates: Rows,
        constants: Rows, decay: float, scale: float, trail: Rows, record: Rows,
    ) -> None:  # fmt: skip
        """Train one unit's weights `w` in place, after `first` steps.

        Each row of `laps` lists points to show, and never spans two epochs. After each lap, `w`
        goes on to the flat `trail`, and `record` gets the counts of mistakes and updates, then
        the last step's z, output and error. So long laps give checkpoints, and laps of one point
        replay every step. A batch adds up its changes in a second vector behind the weights.
        """
        _ = stamp
        width = len(rates)
        into = width if batch else 0
        for lap in range(len(laps)):
            steps = first + lap * len(laps[lap])
            share = 1 / (1 + decay * (steps // len(targets))) if decay else 1
            mistakes = updates = 0
            for i in laps[lap]:
                x, target = inputs[i], targets[i]
                z = w[0] * x[0]
                for j in range(1, width):
                    z += w[j] * x[j]
                output, mistake = respond(z, target, constants)
                error = error_of(z / scale, output, target)
                if mistake:
                    mistakes += 1
                # A linear unit counts every step as an update, even one that adds 0.
                if error != 0 or linear:
                    updates += not batch
                    for j in range(width):
                        w[into + j] += rates[j] * share * error * x[j]
            if batch and (steps + len(laps[lap])) % len(targets) == 0:
                for j in range(width):
                    updates |= linear or w[into + j] != 0
                    w[j] += w[into + j]
                    w[into + j] = 0
            at = RECORDED * lap
            record[at], record[at + 1] = mistakes, updates
            record[at + 2], record[at + 3], record[at + 4] = z / scale, output, error
            for j in range(len(w)):
                trail[lap * len(w) + j] = w[j]

    return drive
