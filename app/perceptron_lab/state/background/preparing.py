"""Doing the work that every picture of a problem needs, ahead of the first picture."""

from importlib import import_module
from operator import attrgetter

from ...core.experiment.points import Points
from ...core.experiment.settings import Settings
from ...core.training.problem import Problem
from ...files.progress import Progress

_ALWAYS = ("loop", "everyone.wanted", "train", "test", "reach", "points.centre")
_LINEAR = ("bowl.minimum", "bowl.hessian", "bowl.longest", "descent.tolerance", "target_range")


def prepared(points: Points, settings: Settings, progress: Progress) -> Problem:
    """The problem, with everything that takes a pass over the points worked out and kept."""
    problem = Problem(points, settings)
    names: tuple[str, ...] = _ALWAYS + _LINEAR if problem.rule.continuous else _ALWAYS
    if points.columns > 2:
        names += ("radius", "points.sample")
    for done, name in enumerate(names, 1):
        progress(done / (len(names) + 1))
        attrgetter(name)(problem)
    if problem.features.to_inputs is None:
        # The first picture of a curve would otherwise wait for this.
        import_module("contourpy")
    # Weighing the points once leaves them in the form that is quickest to weigh.
    for part in problem.parts:
        problem.sums(problem.loop.start[:1] * 0, part)
    return problem
