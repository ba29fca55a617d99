"""The perceptron rule: w ← w + η (target − output) x."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..numbers.arrays import Mask, Numbers
from ..numbers.decimals import rate_text
from ..wording.arithmetic import Beat, Working
from .rule import Rows, Rule

if TYPE_CHECKING:
    from ..training.problem import Problem

# The output when z is exactly 0, for a target of 0 and for a target of 1.
TIE_OUTPUTS = {"one": (1, 1), "zero": (0, 0), "mistake": (1, 0)}


def learn(
    inputs: Rows,
    targets: Rows,
    laps: Rows,
    first: int,
    w: Rows,
    rates: Rows,
    tie_outputs: Rows,
    trail: Rows,
    mistakes: Rows,
) -> None:
    """Show the unit each point in turn; `rule.Learn` describes the arguments."""
    width = len(rates)
    for lap in range(len(laps)):
        count = 0
        for i in laps[lap]:
            x, target = inputs[i], targets[i]
            z = w[0] * x[0]
            for j in range(1, width):
                z += w[j] * x[j]
            output = tie_outputs[target] if z == 0 else int(z > 0)
            error = target - output
            if error != 0:
                count += 1
                for j in range(width):
                    w[j] += rates[j] * error * x[j]
        mistakes[lap] = count
        for j in range(width):
            trail[lap][j] = w[j]


def _fires(problem: Problem, z: Numbers, wanted: Mask) -> Mask:
    for_zero, for_one = TIE_OUTPUTS[problem.settings.tie]
    fired: Mask = z >= 0 if for_one else z > 0
    if for_zero != for_one:
        fired |= (z == 0) & ~wanted
    return fired


def _explain(step: Working) -> tuple[Beat, ...]:
    side = "z > 0" if step.z > 0 else "z < 0" if step.z < 0 else "a tie"
    text = f"{side}: output {step.show(step.output)}, target {step.show(step.target)}: "
    if not step.mistake:
        return step.weigh("z"), Beat("Compare", text, "right", "good"), step.update("no change")
    sign = "+" if step.target == 1 else "−"
    twice = "·2" if step.settings.targets == "plus-minus" else ""
    change = f"{sign} {rate_text(step.rate)}{twice}·{step.vector(step.x)}"
    return step.weigh("z"), Beat("Compare", text, "mistake", "bad"), step.moved(change)


PERCEPTRON = Rule(
    "Perceptron",
    learn,
    _fires,
    _explain,
    outline=(
        Beat("Compare", "is the output the target?"),
        Beat("Update", "if not, add or subtract η·x"),
    ),
    uses=frozenset({"rate", "order", "epochs", "tie", "targets"}),
    constants=lambda problem: TIE_OUTPUTS[problem.settings.tie],
)
