"""A plain scatter of points that have not been opened yet."""

from fractions import Fraction

from ....core.experiment.experiment import Experiment
from ....core.experiment.points import Points
from ....core.experiment.settings import Settings, Task
from ....core.rules.band import BAND
from ....core.rules.delta import DELTA
from ....core.training.frame import Frame
from ....core.training.problem import Problem
from ....core.training.training import finish
from ....state.analyses import Analyses
from ....state.scene import Scene
from ...kit.theme import Theme
from ..drawing.sketch import Sketch
from .captions import class_keys
from .plane import PlaneView


class Preview(PlaneView):
    """A scatter plot with no line and no run."""

    title = "Preview"
    key_rows = 1

    def __init__(self, theme: Theme) -> None:
        super().__init__(None, theme)
        self.figure = False
        self.setMinimumSize(300, 220)

    def show_points(self, points: Points | None, values: bool) -> None:
        """Show these, or nothing."""
        fit = Settings(rule=DELTA, task=Task.FIT, rate=Fraction(1))
        settings = fit if values else Settings(rule=BAND)
        self.forget_framing()
        experiment = Experiment(points or Points.empty(), settings)
        run = finish(Problem(experiment.points, settings), steps=0)
        self.show_scene(Scene(experiment, Analyses(run), Frame(run, 0), has_line=False))

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        self.draw_grid(sketch)
        self.cloud(scene).draw(sketch, None, None)
        if len(scene.experiment.points) and not scene.data.fitting:
            sketch.legend(class_keys(self.theme, scene, named=True))
