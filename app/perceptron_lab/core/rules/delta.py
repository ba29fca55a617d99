"""The delta rule for a linear neuron: w ← w + η (target − ŷ) x, where ŷ is the sum z itself."""

from .rule import Rule
from .units import LinearUnit


def delta(z: float, output: float, target: float) -> float:
    return target - z


DELTA = Rule(name="delta", title="Online", unit=LinearUnit, error=delta, summary="add η·error·x")
