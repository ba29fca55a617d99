"""Named sets of settings: the models to choose from, and the conventions that books use."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from ..numbers.decimals import exact, shortest_near
from ..rules import RULES
from .options import options_of
from .points import Points
from .settings import Settings


def _diagonals(points: Points) -> tuple[Fraction, Fraction, Fraction, Fraction]:
    """w1 and w2 of a diagonal, and its values a quarter and three quarters across the points."""
    spots = np.zeros((len(points), 2))
    spots[:, : points.columns] = points.coordinates[:, :2]
    spans = np.array([np.ptp(column) if len(points) else 0.0 for column in spots.T])
    unequal = spans.min() > 1e-100 and not 0.25 < spans[0] / spans[1] < 4
    slant = float(f"{spans[0] / spans[1]:.0e}") if unequal else 1.0
    along = spots @ [1, slant]
    low, span = (along.min(), np.ptp(along)) if len(points) and np.ptp(along) > 1e-100 else (-2, 4)
    first, second = (exact(shortest_near(float(low + span * k), span / 50)) for k in (0.25, 0.75))
    return Fraction(1), exact(slant), first, second


def _band(points: Points) -> dict[str, Any]:
    w1, w2, first, second = _diagonals(points)
    return {
        "start": (w1, w2, -first),
        "band": second - first or Fraction(1),
        "standardise": False,
        "bias": "learned",
    }


def _hidden(points: Points) -> dict[str, Any]:
    w1, w2, first, second = _diagonals(points)
    return {"hidden": (w1, w2, -first, w1, w2, -second), "standardise": False}


@dataclass(frozen=True)
class Model:
    """One entry of the model chooser. `fitted` gives further settings that suit the points."""

    title: str
    rule: str
    features: str = "plain"
    task: str = "classify"
    fitted: Callable[[Points], dict[str, Any]] = lambda _points: {}

    def applied(self, settings: Settings, points: Points) -> Settings:
        """The settings of this model, keeping whatever still makes sense."""
        same_rule = self.rule == settings.rule
        same_weights = (self.features, self.task) == (settings.features, settings.task)
        keep_start = isinstance(settings.start, str) or (same_weights and settings.rule != "band")
        changes = {
            "rate": settings.rate if same_rule and not RULES[self.rule].continuous else None,
            "start": settings.start if keep_start else "random",
            **self.fitted(points),
        }
        return replace(settings, rule=self.rule, features=self.features, task=self.task, **changes)


MODELS = {
    "perceptron": Model("Perceptron", "perceptron"),
    "extra": Model("Extra inputs", "perceptron", "product"),
    "hidden": Model("Hidden units", "perceptron", "hidden", fitted=_hidden),
    "band": Model("Two thresholds", "band", fitted=_band),
    "linear": Model("Linear: classify", "delta"),
    "fit": Model("Linear: fit values", "delta", task="fit"),
}


def model_of(settings: Settings) -> str:
    """The key in MODELS that describes these settings best."""
    if RULES[settings.rule].continuous:
        return "fit" if settings.fitting else "linear"
    if settings.rule == "band":
        return "band"
    return {"plain": "perceptron", "hidden": "hidden"}.get(settings.features, "extra")


USUAL = {"tie": "one", "bias": "learned", "notation": "b", "targets": "zero-one"}
# Each changes only what its name speaks of, so that they can be combined.
CONVENTIONS: dict[str, dict[str, str]] = {
    "Standard: 0/1, z ≥ 0, bias b": USUAL,
    "Fires at z > 0": {"tie": "zero"},
    "Learned threshold θ": {"notation": "theta", "bias": "learned"},
    "Fixed threshold θ": {"notation": "theta", "bias": "fixed"},
    "No bias": {"bias": "none"},
    "±1 targets, double steps": {"targets": "plus-minus"},
    "±1, a tie is wrong (scikit-learn)": {"tie": "mistake", "targets": "plus-minus-single"},
}


def unused(settings: Settings) -> dict[str, str]:
    """The settings that have no effect, given the others, each with the reason."""
    rule = RULES[settings.rule]
    others = {name for other in RULES.values() for name in other.uses} - rule.uses
    reasons = dict.fromkeys(others, f"the {settings.rule} rule does not use it")
    if settings.task == "fit" and not rule.continuous:
        reasons["task"] = "only the delta rules fit values"
    if settings.features != "polynomial":
        reasons["degree"] = "the extra inputs are not a polynomial"
    if settings.features != "hidden":
        reasons["hidden"] = "there are no hidden units"
    if settings.fitting:
        reasons["targets"] = "the targets are the values to fit"
    return reasons


def applicable(settings: Settings) -> set[str]:
    """The settings that the window offers, given the others."""
    names = set(options_of(Settings)) - set(unused(settings)) - {"rule", "task"}
    if RULES[settings.rule].learn is None or settings.features == "hidden":
        names.discard("standardise")
    if model_of(settings) not in ("linear", "fit", "extra"):
        names.discard("features")
    if settings.bias == "none":
        names.discard("notation")
    return names
