"""The error surface of a linear neuron: E = ½ Σ (target − w·x)², a quadratic bowl."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Floats

# Errors are held to this, so that their squares stay finite.
_HUGE = 1e145


@dataclass(frozen=True, eq=False)
class Bowl:
    """`inputs` is (n, width), `targets` (units, n) and `start` (units, width).

    The first `free` weights learn. The rest keep their starting values.
    """

    inputs: Floats
    targets: Floats
    start: Floats
    free: int

    @cached_property
    def hessian(self) -> Floats:
        """XᵀX."""
        return self.inputs.T @ self.inputs

    @cached_property
    def _pulls(self) -> Floats:
        return self.targets @ self.inputs

    def gradient(self, weights: Floats, unit: int) -> Floats:
        """The slope of E along each weight."""
        with np.errstate(over="ignore", invalid="ignore"):
            slopes = self.hessian @ weights - self._pulls[unit]
        return np.asarray(np.clip(np.nan_to_num(slopes), -(_HUGE**2), _HUGE**2))

    @cached_property
    def curvatures(self) -> tuple[float, float]:
        """The least and greatest eigenvalue of XᵀX, leaving out directions that are quite flat."""
        values = np.linalg.eigvalsh(self.hessian[: self.free, : self.free])
        if values[-1] <= 0:
            return 1.0, 1.0
        return float(values[values >= values[-1] * 1e-13][0]) or 1.0, float(values[-1])

    @property
    def longest(self) -> float:
        """The greatest squared length of an input vector."""
        free = self.inputs[:, : self.free]
        return float(np.einsum("ij,ij->i", free, free).max(initial=0))

    @cached_property
    def minimum(self) -> Floats:
        """The least-squares weights, (units, width); of several, those nearest to the start."""
        best = self.start.copy()
        if len(self.inputs):
            residuals = self.targets.T - self.inputs @ self.start.T
            free = self.inputs[:, : self.free]
            # A column of rounding dust would need weights too large to square.
            free = np.where(np.abs(free) < 1e-50, 0.0, free)
            best[:, : self.free] += np.linalg.lstsq(free, residuals)[0].T
            # A weight whose whole effect is rounding error is 0, or XOR would seem to have a line.
            effects = np.abs(best[:, : self.free]) * np.abs(free).max(axis=0)
            dust = effects < 1e-13 * np.abs(residuals).max(axis=0)[:, None]
            best[:, : self.free][dust & free.any(axis=0)] = 0
        return best

    @cached_property
    def floor(self) -> Floats:
        """E at the minimum, one for each unit."""
        residuals = np.clip(self.targets - self.minimum @ self.inputs.T, -_HUGE, _HUGE)
        return np.asarray(np.square(residuals).sum(axis=1) / 2)

    def least(self, unit: int) -> float:
        """E at one unit's minimum, where mere rounding error counts as 0."""
        floor = float(self.floor[unit])
        return floor if floor > 1e-24 * float(self.targets[unit] @ self.targets[unit]) else 0.0

    def height(self, weights: Floats, unit: int) -> Floats:
        """E at (…, width) weights whose fixed entries are at their starting values."""
        away = weights - self.minimum[unit]
        rise = np.einsum("...i,ij,...j->...", away, self.hessian, away) / 2
        return np.asarray(self.floor[unit] + np.clip(np.nan_to_num(rise, nan=np.inf), 0, _HUGE**2))
