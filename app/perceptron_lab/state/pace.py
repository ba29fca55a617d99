"""The automatic speed: slow enough to follow at first, then as fast as it takes to finish."""

from ..core.training.run import Run

SPEEDS = (1, 2, 5, 10, 30, 100, 1000, 10_000)
LEISURELY = 2.0
# As shares of one step's time: a mistake lit, its glide, a point that is right, and the longest
# that a stretch of right points may take.
HOLD, GLIDE, RIGHT, STILL = 0.8, 0.9, 0.5, 2.4
# In seconds from the press of Play: when it may begin to hurry, is at full speed, and should end.
_HURRY, _FULL, _END = 9.0, 16.0, 27.0


def _seconds_at_leisure(run: Run, step: int) -> float:
    steps = run.steps - step
    moves = steps if run.data.unit.linear else min(int(run.updates_after(step).sum()), steps)
    return (moves * (HOLD + GLIDE) + min((steps - moves) * RIGHT, (moves + 1) * STILL)) / LEISURELY


def automatic_speed(run: Run, step: int, played: float, speed: float) -> float:
    """The steps a second to go on at, `played` seconds after Play. It never slows down."""
    left = max(_END - played, 0.5)
    if played < _HURRY or (speed == LEISURELY and _seconds_at_leisure(run, step) <= left):
        return speed
    needed = (run.steps - step) * (HOLD + GLIDE) / left
    risen = min((played - _HURRY) / (_FULL - _HURRY), 1.0)
    return max(speed, float(LEISURELY * (needed / LEISURELY) ** risen))
