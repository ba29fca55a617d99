"""The position in a run, in words."""

from ..training.frame import Frame


def position(frame: Frame) -> str:
    """Where the cursor is."""
    if not frame.step:
        return "Start"
    size, listed = frame.run.problem.size, frame.run.problem.settings.order == "listed"
    return f"Epoch {frame.epoch:,} · {'point' if listed else 'step'} {frame.place:,} of {size:,}"
