"""Whether a line can separate the points: decided by geometry, never by running out of epochs."""

import math
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from .arrays import Floats, Ints, Mask
from .options import MAX_WEIGHT
from .problem import Problem
from .rules.perceptron import TIE_OUTPUTS
from .shortest import Answer, shortest, suggest

# Past this many made-up inputs, an exact proof that no surface exists would take too long.
_WIDEST_EXACT = 16
_LEVELS = (Fraction(0), Fraction(1))


@dataclass(frozen=True, eq=False)
class Verdict:
    """The verdict for one unit. `separable` is None only for a polynomial too wide to decide.

    `conflict` maps the rows of the points that prove there is no line to whole multipliers, by
    which their inequalities add up to a contradiction. `widest` is the widest-gap line, bias
    last, scaled so that z = ±1 on its margins.
    """

    separable: bool | None
    one_class: bool = False
    conflict: dict[int, int] = field(default_factory=dict)
    # The conflict is due to the bias setting alone: a learned bias would separate the points.
    needs_bias: bool = False
    margin: float | None = None
    widest: Floats | None = None


def judged_inputs(problem: Problem) -> Floats:
    """The inputs in which a line is sought, for all points.

    Standardising cannot change the verdict, but its rounding could, so it is left out.
    """
    return problem.inputs if problem.features.to_inputs is not None else problem.values


def signed_rows(inputs: Floats, wanted: Mask, constant: float | None) -> Floats:
    """y·(x, constant) for each point, where y is +1 for class 1 and −1 for class 0."""
    rows = inputs if constant is None else np.column_stack([inputs, np.full(len(inputs), constant)])
    return rows * np.where(wanted, 1.0, -1.0)[:, None]


def strict_mask(problem: Problem, wanted: Mask) -> Mask:
    """Which points need y·z > 0. The class that wins a tie needs only y·z ≥ 0."""
    for_zero, for_one = TIE_OUTPUTS[problem.settings.tie if "tie" in problem.rule.uses else "one"]
    return np.where(wanted, for_one == 0, for_zero == 1)


def held_bias(problem: Problem, unit: int) -> Fraction:
    """A fixed or absent bias, measured from the level at which the output changes."""
    return problem.start[unit][-1] - Fraction(problem.rule.levels(problem)[0])


def _with_held_bias(inputs: Floats, wanted: Mask, strict: Mask, bias: Fraction) -> Answer:
    if bias == 0:
        return shortest(signed_rows(inputs, wanted, None), strict.astype(np.int8), _LEVELS)
    # Weights can be scaled, so only the sign of the bias matters. That is the same as learning it
    # with one more point, at the origin, whose class is the one that the bias gives it.
    rows = signed_rows(
        np.vstack([inputs, np.zeros(inputs.shape[1])]), np.append(wanted, bias > 0), 1.0
    )
    answer = shortest(rows, np.append(strict, True).astype(np.int8), _LEVELS)
    return Answer(answer.vector, {k: v for k, v in answer.conflict.items() if k < len(inputs)})


def _pruned(
    inputs: Floats, wanted: Mask, strict: Mask, bias: Fraction, conflict: dict[int, Fraction]
) -> dict[int, Fraction]:
    """Points that conflict under any bias may include some to spare under this one."""
    for spare in list(conflict):
        rest = [row for row in conflict if row != spare]
        if smaller := _with_held_bias(inputs[rest], wanted[rest], strict[rest], bias).conflict:
            conflict = {rest[k]: share for k, share in smaller.items()}
    return conflict


def _widest(inputs: Floats, wanted: Mask) -> Answer:
    """The shortest (w, b/K) with y·z ≥ 1. With K this large, the bias costs nothing."""
    size = float(np.abs(inputs).max(initial=0)) or 1.0
    power = math.ceil(math.log10(size)) + 30
    centred = inputs - inputs[:1000].mean(axis=0) if len(inputs) else inputs
    like = signed_rows(centred / (np.abs(centred).max(initial=0) or 1.0), wanted, 100.0)
    rows = signed_rows(inputs, wanted, float(f"1e{power}"))
    answer = shortest(rows, np.ones(len(rows), dtype=np.int8), _LEVELS, like)
    if answer.vector is None:
        return answer
    return Answer((*answer.vector[:-1], answer.vector[-1] * Fraction(10) ** power), {})


def _whole_multipliers(conflict: dict[int, Fraction], rows: Ints) -> dict[int, int]:
    scale = math.lcm(*(share.denominator for share in conflict.values()))
    divisor = math.gcd(*(int(share * scale) for share in conflict.values()))
    return {int(rows[k]): int(share * scale) // divisor for k, share in conflict.items()}


def _gap(line: tuple[Fraction, ...]) -> tuple[float, Floats | None]:
    largest = max(map(abs, line[:-1]))
    margin = float(1 / largest) / math.hypot(*(w / largest for w in line[:-1]))
    return margin, np.array(line, dtype=np.float64) if max(map(abs, line)) < MAX_WEIGHT else None


def judge(problem: Problem, unit: int = 0) -> Verdict:
    """Can this unit, with its bias setting and tie rule, get every training point right?"""
    rows, wanted = problem.train.rows, problem.train.wanted[unit]
    inputs = judged_inputs(problem)[rows]
    one_class = bool(wanted.all() or not wanted.any())
    if inputs.shape[1] > max(_WIDEST_EXACT, problem.inputs.shape[1] + 2):
        signed = signed_rows(inputs, wanted, 1.0)
        found = suggest(signed, np.ones(len(rows)))[1] if len(rows) else None
        sure = (
            found is not None
            and problem.settings.bias == "learned"
            and (signed @ found > 0.5).all()
        )
        return Verdict(True if sure else None, one_class)
    free = _widest(inputs, wanted)
    conflict = free.conflict
    if problem.settings.bias != "learned":
        held = inputs, wanted, strict_mask(problem, wanted), held_bias(problem, unit)
        conflict = _pruned(*held, _with_held_bias(*held).conflict)
    if conflict:
        return Verdict(
            False, one_class, _whole_multipliers(conflict, rows), free.vector is not None
        )
    if one_class or free.vector is None:
        return Verdict(True, one_class)
    margin, widest = _gap(free.vector)
    return Verdict(True, margin=margin, widest=widest)
