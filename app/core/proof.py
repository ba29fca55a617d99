"""Why no line exists, or why finding one is slow, in words."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from .decimals import exact, listed, number, rounded, signed_sum, symbol
from .problem import Problem
from .run import Run
from .verdict import Verdict, held_bias, judged_inputs, strict_mask

SLOW_EPOCHS = 100


@dataclass(frozen=True)
class Proof:
    """The shape of a conflict, each point's demand, and the sums that contradict each other."""

    picture: str
    demands: list[tuple[str, str]]
    conclusion: list[tuple[str, str]]


def _combination(values: list[Fraction], last: tuple[Fraction, str] | None = None) -> str:
    pairs = [
        *((value, symbol("w", j)) for j, value in enumerate(values)),
        *([last] if last else []),
    ]
    terms = [{"1": "", "−1": "−"}.get(k := number(v, 4, 8), k) + name for v, name in pairs if v]
    return signed_sum(terms if len(terms) <= 5 else [*terms[:3], "…"]) or "0"


def _picture(verdict: Verdict, sides: list[list[int]], inputs: int) -> str:
    few, many = sorted(([f"{row + 1:,}" for row in side] for side in sides), key=len)
    if verdict.needs_bias or not few:
        return "With the bias held where it is, these points cannot all be right."
    if len(many) == 1:
        return f"Points {few[0]} and {many[0]} are in the same place, with different classes."
    if len(few) == 1 and len(many) == 2:
        return (
            f"Point {few[0]} lies on the segment from {many[0]} to {many[1]}, of the other class."
        )
    if len(few) == 1 and len(many) == 3:
        return f"Point {few[0]} lies inside the other class's triangle {', '.join(many)}."
    if len(few) == len(many) == 2:
        return (
            f"The segment from point {' to '.join(few)} crosses the one from {' to '.join(many)}."
        )
    return f"In {inputs} dimensions, a blend of some of these points equals a blend of the others."


def write_proof(problem: Problem, verdict: Verdict, unit: int) -> Proof:
    """The inequalities of a conflict, written against the threshold θ = −b."""
    inputs, learned = judged_inputs(problem), problem.settings.bias == "learned"
    wanted, threshold = problem.everyone.wanted[unit], -held_bias(problem, unit)
    sides = [[row for row in verdict.conflict if wanted[row] == side] for side in (True, False)]
    signs = [("≥", ">"), ("≤", "<")]
    strict = strict_mask(problem, np.array([True, False])).tolist()

    def demand(shares: dict[int, Fraction], side: int) -> str:
        sums = [
            sum((k * exact(inputs[row, j]) for row, k in shares.items()), Fraction(0))
            for j in range(inputs.shape[1])
        ]
        times = Fraction(sum(shares.values()))
        right = _combination([], (times, "θ")) if learned else number(times * threshold, 4, 8)
        return f"{_combination(sums)} {signs[side][strict[side]]} {right}"

    demands, conclusion = [], []
    for side, rows in enumerate(sides):
        for row in rows:
            place = listed(number(value, 4, 8) for value in inputs[row])
            demands.append(
                (
                    f"Point {row + 1:,} at {place} must {'not ' * side}fire:",
                    demand({row: Fraction(1)}, side),
                )
            )
    total = max(sum(verdict.conflict[row] for row in rows) for rows in sides)
    # Small whole multipliers read best; large ones read better as shares of a blend.
    scale = 1 if total <= 20 else total
    for side, rows in enumerate(sides):
        if rows and len(verdict.conflict) > 1:
            shares = {row: Fraction(verdict.conflict[row], scale) for row in rows}
            parts = [
                f"{'' if k == 1 else rounded(k) + ' × '}point {row + 1:,}"
                for row, k in shares.items()
            ]
            recipe = " + ".join(parts if len(parts) <= 4 else [*parts[:3], "…"])
            conclusion.append((f"{recipe[0].upper()}{recipe[1:]} gives", demand(shares, side)))
    return Proof(_picture(verdict, sides, inputs.shape[1]), demands, conclusion)


def slowness(run: Run, verdict: Verdict) -> tuple[str, bool] | None:
    """Why a separable set takes long, and whether standardising should help; None if quick."""
    problem = run.problem
    if not verdict.margin or run.epochs < SLOW_EPOCHS or "tie" not in problem.rule.uses:
        return None
    inputs = problem.values[problem.train.rows[:: problem.size // 10_000 + 1]]
    spreads = inputs.std(axis=0)
    spread, distance = float(np.linalg.norm(spreads)), float(np.linalg.norm(inputs.mean(axis=0)))
    if problem.settings.standardise:
        cause = ""
    elif distance > 2 * spread and problem.settings.bias == "learned":
        cause = (
            f"The points lie about {rounded(distance)} from the origin but spread only "
            f"{rounded(spread)}, so each update swings the line widely while the bias barely moves."
        )
    elif spreads.max() > 8 * spreads[spreads > 0].min(initial=np.inf):
        cause = (
            "One input has a far wider range than another, so it drowns the other in each update."
        )
    elif not 0.2 < spread < 12:
        cause = (
            f"The inputs spread about {rounded(spread)} while the bias's input is always 1, so the "
            "weights and the bias learn at very different speeds."
        )
    else:
        cause = ""
    narrow = f"The gap is narrow (margin {rounded(verdict.margin)}), so few lines fit through it."
    return cause or narrow, bool(cause)
