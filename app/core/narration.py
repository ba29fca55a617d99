"""The line, the position in a run and its ending, in words."""

from .arrays import Floats
from .decimals import counted, number, rate_text, rounded, signed_sum, symbol
from .frame import Frame
from .problem import Problem
from .run import Run


def _short(value: float) -> str:
    return number(value, 4, 6)


def _sum(weights: Floats, names: list[str], constant: float | None) -> str:
    terms = [f"{_short(w)} {name}" for w, name in zip(weights, names, strict=True)]
    terms = terms if len(terms) <= 4 else [*terms[:2], "…"]
    return signed_sum(terms if constant is None else [*terms, _short(constant)])


def equation(problem: Problem, weights: Floats) -> str:
    """One unit's boundary or fit. A straight line is always given in the user's units."""
    settings, to_inputs = problem.settings, problem.features.to_inputs
    names = list(problem.features.names)
    if to_inputs is not None:
        weights, names = to_inputs @ weights, [symbol("x", j) for j in range(len(names))]
    bias = None if settings.bias == "none" else float(weights[-1])
    if problem.fitting:
        return f"ŷ = {_sum(weights[:-1], names, bias)}"
    if not weights[:-1].any():
        return "No line: the weights are 0, so every point gets one class"
    level, *upper = problem.rule.levels(problem)
    if upper:
        return f"0 ≤ {_sum(weights[:-1], names, bias)} < {_short(upper[0])}"
    if settings.notation == "theta":
        return f"{_sum(weights[:-1], names, None)} = {_short(level - weights[-1])}"
    return f"{_sum(weights[:-1], names, bias)} = {_short(level)}"


def slope_form(problem: Problem, weights: Floats) -> str:
    """The same line as x₂ = slope·x₁ + intercept, or nothing if it is not a line in a plane."""
    levels, to_inputs = problem.rule.levels(problem), problem.features.to_inputs
    if to_inputs is None or problem.fitting or len(levels) > 1 or problem.width > 3:
        return ""
    w1, *others, b = (to_inputs @ weights).tolist()
    if others and others[0]:
        slope, intercept = -w1 / others[0], (levels[0] - b) / others[0]
        factor = {"1": "", "−1": "−"}.get(rounded(slope), f"{rounded(slope)} ")
        terms = [f"{factor}x₁"] * bool(w1) + [rounded(intercept)] * bool(intercept or not w1)
        return f"x₂ = {signed_sum(terms)}"
    return f"x₁ = {rounded((levels[0] - b) / w1)}" if w1 else ""


def position(frame: Frame) -> str:
    """Where the cursor is."""
    if not frame.step:
        return "Start"
    size, listed = frame.run.problem.size, frame.run.problem.settings.order == "listed"
    return f"Epoch {frame.epoch:,} · {'point' if listed else 'step'} {frame.place:,} of {size:,}"


def ending(run: Run) -> str:
    """How a run ended."""
    problem, epochs = run.problem, counted(run.epochs, "epoch")
    if run.status == "converged":
        what = "the weights have settled" if problem.rule.continuous else "every point is right"
        return f"Converged: {what} after {epochs} and {counted(run.updates, 'update')}."
    if run.status == "cycling":
        earlier = f"epoch {run.repeats:,} did" if run.repeats else "the run began"
        return f"Cycling for ever: epoch {run.epochs:,} ended where {earlier}."
    if run.status == "diverged":
        works = rate_text(problem.rule.default_rate(problem))
        return f"Diverged: η = {rate_text(problem.rate)} is too high. η = {works} works."
    if run.status == "limit":
        reached = run.steps == problem.size * problem.epoch_limit
        return (
            f"Stopped {'at the limit of' if reached else 'by hand after'} {epochs}, not converged."
        )
    if run.status == "running":
        return f"Still training: {epochs} so far."
    return (
        "There are no points to learn from." if problem.rule.learn else "This unit does not learn."
    )
