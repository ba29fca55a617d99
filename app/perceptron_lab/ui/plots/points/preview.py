"""A plain scatter of points that have not been opened yet."""

from fractions import Fraction

from ....core.experiment.experiment import Experiment
from ....core.experiment.points import Points
from ....core.experiment.settings import Settings
from ....core.training.frame import Frame
from ....core.training.problem import Problem
from ....core.training.training import Training
from ....state.analyses import Analyses
from ....state.scene import Scene
from ...kit.theme import Theme
from ..drawing.sketch import Sketch
from .plane import PlaneView, class_keys


class Preview(PlaneView):
    """No line, and no run."""

    title = "Preview"

    def __init__(self, theme: Theme) -> None:
        super().__init__(None, theme)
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
        self.show_scene(Scene(experiment, Analyses(run), Frame(run, 0)))

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        self.draw_grid(sketch)
        self.cloud(scene).draw(sketch, None, None)
        if len(scene.experiment.points) and not scene.problem.fitting:
            sketch.legend(class_keys(self.theme, scene, named=True))
