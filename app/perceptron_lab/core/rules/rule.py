"""What a learning rule consists of."""

from collections.abc import Callable
from dataclasses import dataclass

from .units import Unit


@dataclass(frozen=True)
class Rule:
    """A rule says how far to move the weights: the driver adds η · `error`(z, output, target) · x.

    `error` runs in Python and under numba, so it may use only arithmetic and comparisons. z is in
    the user's units. On a threshold unit the output and the target are 0 or 1, and the result must
    be −1, 0 or 1, which keeps the run exact.
    """

    name: str
    title: str
    unit: type[Unit]
    error: Callable[[float, float, float], float]
    # The update in a few words, as it is shown before the first step.
    summary: str
    # Whether an epoch's changes are added up, and made together at its end.
    batch: bool = False
    # Whether the perceptron convergence theorem, and so its bound on mistakes, covers this rule.
    convergence_theorem: bool = False

    def __str__(self) -> str:
        return self.name
