"""Doing the work that every picture of a problem needs, ahead of the first picture."""

from collections.abc import Iterator
from importlib import import_module

from ...core.experiment.points import Points
from ...core.experiment.settings import Settings
from ...core.training.engine import Engine
from ...core.training.problem import Problem
from ...core.training.training import Training
from ...files.progress import Progress


def _passes(engine: Engine) -> Iterator[object]:
    """Each value is cached when it is first asked for."""
    problem, data = engine.problem, engine.problem.data
    yield data.everyone.wanted, data.train, data.test
    yield data.reach, data.points.centre
    if data.unit.linear:
        yield problem.bowl.minimum
        yield problem.bowl.hessian, problem.bowl.longest
        yield problem.descent.tolerance, data.target_range
    if data.points.columns > 2:
        yield data.radius, data.spread
    if data.features.to_inputs is None:
        # The first picture of a curve would otherwise wait for this.
        yield import_module("contourpy")
    # Weighing the points once leaves them in the form that is quickest to weigh.
    yield Training(engine).run().final.wrong_counts


def prepared(points: Points, settings: Settings, progress: Progress) -> Engine:
    """The problem, ready to run, with everything that takes a pass over the points worked out."""
    engine = Engine(Problem(points, settings))
    for done, _ in enumerate(_passes(engine), 1):
        progress(done / 8)
    return engine
