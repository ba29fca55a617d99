"""A plain scatter of points that have not been opened yet."""

from ...core.experiment import Experiment
from ...core.points import Points
from ...core.settings import Settings
from ...state.scene import Scene, still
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
        settings = Settings(rule="delta", task="fit", epochs=1) if values else Settings(rule="band")
        self.forget_framing()
        self.show_scene(still(Experiment(points or Points.empty(), settings), 0))

    def draw(self, sketch: Sketch, scene: Scene) -> None:
        self.draw_grid(sketch)
        self.crowd(scene).draw(sketch, None, None)
        if len(scene.experiment.points) and not scene.problem.fitting:
            sketch.legend(class_keys(self.look, scene, named=True))
