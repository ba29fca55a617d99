"""Where a run has got to, and how it ended, in words."""

from ..numbers.decimals import counted, rate_text, rounded
from ..training.descent import CLOSE
from ..training.frame import Frame
from ..training.run import Run


def _height(run: Run) -> str:
    """The final error, beside the least possible."""
    least, excess = run.problem.bowl.least, float(run.problem.descent.excess(run.weights))
    error = f"E = {rounded(least + excess)}"
    if not least:
        return f"{error}, and the least possible is 0"
    if excess <= CLOSE * least:
        return f"{error}, within {CLOSE:.0%} of the least possible"
    if excess < least:
        above = f"{rounded(100 * excess / least, 2)}% above"
    else:
        above = f"{rounded(1 + excess / max(least, excess * 1e-300), 2)} times"
    return f"{error}, {above} the least possible, {rounded(least)}"


def _descent_ending(run: Run, epochs: str) -> str:
    if run.status == "converged":
        height = _height(run) if run.problem.bowl.least else "the error is as good as 0"
        return f"Converged after {epochs}: {height}."
    if run.status == "circling":
        return f"Circling after {epochs}: {_height(run)}."
    if run.status == "diverged":
        return f"Diverged: η = {rate_text(run.problem.rate)} is too high. {_height(run)}."
    opening = "Not yet settled" if run.problem.descent.close(run.weights) else "Still crawling"
    if run.stopped_by_hand:
        opening = "Stopped by hand"
    return f"{opening} after {epochs}: {_height(run)}."


def ending(run: Run) -> str:
    """How a run ended, or how far it has got."""
    data, epochs = run.data, counted(run.epochs, "epoch")
    if run.status == "running":
        return f"Still training: {epochs} so far."
    if run.status == "idle":
        learns = data.unit.learns
        return "There are no points to learn from." if learns else "This unit does not learn."
    if data.unit.linear:
        return _descent_ending(run, epochs)
    if run.status == "converged":
        updates = counted(run.updates, "update")
        which = "training point" if run.data.tested.any() else "point"
        return f"Converged: every {which} is right after {epochs} and {updates}."
    if run.status == "cycling":
        earlier = f"epoch {run.repeats:,} did" if run.repeats else "the run began"
        return f"Cycling for ever: epoch {run.epochs:,} ended where {earlier}."
    return f"Stopped {'by hand after' if run.stopped_by_hand else 'at the limit of'} {epochs}."


def position(frame: Frame) -> str:
    """Where the cursor is."""
    if not frame.step:
        return "Start"
    noun = "point" if frame.run.problem.settings.order.same_every_epoch else "step"
    return f"Epoch {frame.epoch:,} · {noun} {frame.place:,} of {frame.run.data.size:,}"
