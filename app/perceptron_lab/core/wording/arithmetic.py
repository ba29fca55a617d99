"""One step's numbers, and the pieces from which a rule writes out its arithmetic."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from ..numbers.arrays import Floats
from ..numbers.decimals import bracketed, listed, number, signed_sum, symbol

if TYPE_CHECKING:
    from ..experiment.settings import Settings


_MOST_LISTED = 5


@dataclass(frozen=True)
class Beat:
    """One part of the arithmetic: its `text` leads up to its `result`."""

    title: str
    text: str
    result: str = ""
    tone: Literal["plain", "good", "bad"] = "plain"


def weight_names(width: int, settings: Settings) -> list[str]:
    """w₁, w₂, …, then b or θ."""
    return [*(symbol("w", j) for j in range(width - 1)), settings.bias_symbol]


@dataclass(frozen=True, eq=False)
class Working:
    """What one unit did at one step, in real units. `x` ends in the constant 1.

    `memory` is whatever else the rule carries between steps, as it stands after this one.
    """

    settings: Settings
    x: Floats
    target: float
    z: float
    output: float
    mistake: bool
    before: Floats
    after: Floats
    memory: Floats
    rate: Fraction
    epochs_done: int
    ends_epoch: bool
    exact: bool
    names: list[str]

    def show(self, value: float) -> str:
        """In full where the run is exact, else to four or five digits."""
        return number(value, whole=12) if self.exact else number(value, 4, 5)

    def vector(self, values: Floats) -> str:
        """The entries that learn, with the last in the chosen notation."""
        shown = (
            self.settings.in_notation(values) if self.settings.bias == "learned" else values[:-1]
        )
        return listed(map(self.show, shown), _MOST_LISTED)

    def weigh(self, name: str) -> Beat:
        """The weighted sum, written out."""
        pairs = zip(self.before[:-1], self.x[:-1], strict=True)
        terms = [f"{bracketed(self.show(w))}·{bracketed(self.show(x))}" for w, x in pairs]
        text = " + ".join(terms if len(terms) <= 4 else [*terms[:2], "…", terms[-1]])
        if self.settings.bias != "none" and self.settings.notation == "b":
            text = signed_sum([text, self.show(self.before[-1])])
        elif self.settings.bias != "none":
            text += f" − {bracketed(self.show(-self.before[-1]))}"
        return Beat("Weigh", f"{name} = {text} = ", self.show(self.z))

    def update(self, text: str, result: str = "") -> Beat:
        """The last beat, titled with the names of the weights that learn."""
        learning = self.names if self.settings.bias == "learned" else self.names[:-1]
        return Beat(f"Update {listed(learning, _MOST_LISTED)}", text, result)

    def moved(self, change: str) -> Beat:
        """old ± change = new."""
        return self.update(f"{self.vector(self.before)} {change} = ", self.vector(self.after))
