"""A plain scatter of points that have not been opened yet."""

from fractions import Fraction

from ...core.experiment import Experiment
from ...core.frame import Frame
from ...core.points import Points
from ...core.problem import Problem
from ...core.settings import Settings
from ...core.training import Training
from ...state.scene import Scene
from ...state.study import Study
from ..look import Look
from .plane import PlaneView, class_keys
from .sketch import Sketch


class Preview(PlaneView):
    """No line, and no run."""

    title = "Preview"

    def __init__(self, look: Look) -> None:
        super().__init__(None, look)
        self.figure = False
        self.setMinimumSize(300, 220)

    def show_points(self, points: Points | None, values: bool) -> None:
        """Show these, or nothing."""
        settings = (
            Settings(rule="delta", task="fit", rate=Fraction(1))
            if values
            else Settings(rule="band")
        )
        self.forget_framing()
        experiment = Experiment(points or Points.empty(), settings)
        run = Training(Problem(experiment.points, settings)).run()
        self.show_scene(Scene(experiment, Study(run), Frame(run, 0)))

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        self.draw_grid(sketch)
        self.crowd(scene).draw(sketch, None, None)
        if len(scene.experiment.points) and not scene.problem.fitting:
            sketch.legend(class_keys(self.look, scene, named=True))
