"""The one line under the plane that says what is happening and what to do next."""

from functools import partial

import numpy as np

from ..core.narration import ending
from ..core.proof import slowness
from ..core.settings import MAX_EPOCHS
from . import edits
from .session import Notice, Offer, Session


def _ending(session: Session) -> Notice:
    scene, offers = session.scene, []
    run, verdict, text = scene.run, scene.verdict, ending(scene.run)
    if run.status == "diverged":
        offers.append(Offer("Use that rate", partial(session.change, "Change Rate", rate=None)))
    if run.status in ("limit", "cycling") and run.epochs < MAX_EPOCHS:
        offers.append(Offer("Keep going", partial(edits.keep_going, session)))
    if run.status == "limit" and verdict and (slow := slowness(run, verdict)) and slow[1]:
        offers.append(Offer("Standardise", partial(edits.standardise, session)))
    return Notice(text, tuple(offers))


def advice(session: Session) -> Notice:
    """What to say about the present scene."""
    scene = session.scene
    problem, frame, points = scene.problem, scene.frame, scene.experiment.points
    if session.trainer.slow:
        return Notice(ending(scene.run), (Offer("Stop", session.trainer.stop),))
    if not len(points):
        other = "" if problem.fitting else " Right-click for the other class."
        return Notice(f"Click the plane to place a point.{other}")
    if not problem.size:
        return Notice("Test points and “?” points are never trained on. Place some others.")
    if not problem.fitting and not np.ptp(points.labels[problem.trained]):
        return Notice("Now place some points of the other class: right-click, or choose it above.")
    if problem.rule.learn is None:
        aim = " until every point is right" * bool(scene.standing.wrong_counts[0])
        return Notice(f"This unit does not learn. Drag its two edges{aim}.")
    if scene.concealed:
        return Notice("Work out the lit point's output and the new weights, and type them below.")
    if frame.at_end and scene.glide == 1:
        return _ending(session)
    if frame.step:
        return Notice("")
    if problem.features.gates is not None:
        return Notice("Drag the hidden units' lines, then press Space to train the output unit.")
    straight = problem.features.to_inputs is not None and points.columns <= 2
    straight &= problem.fitting or bool(scene.weights[scene.unit, :-1].any())
    return Notice(f"Press Space to watch it learn{', or drag the line first' if straight else ''}.")
