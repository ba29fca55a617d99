"""The verdict in full: the margin and the bound, or the proof and the ways round it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from ..core.decimals import counted, rounded
from ..core.proof import slowness, write_proof
from ..core.verdict import Verdict
from ..state import edits
from ..state.scene import Scene
from ..state.session import Offer, Session
from .layouts import STRETCH, column
from .look import Look
from .panel import Panel
from .verdict_words import divider, headline, other_space
from .widgets import Label, Offers

_REMEDIES = {
    "extra": "Add the input x₁·x₂",
    "hidden": "Use two hidden units",
    "band": "Use two thresholds",
}


def _impossible(scene: Scene, verdict: Verdict) -> str:
    proof = write_proof(scene.problem, verdict, scene.unit)
    space = f"As seen {other_space(scene)}: " * bool(other_space(scene))
    parts = [f"{space}{proof.picture} The unit fires when w·x passes θ = −b."]
    parts += [
        "\n".join(f"{why}\n      {demand}" for why, demand in lines)
        for lines in (proof.demands, proof.conclusion)
    ]
    parts.append(
        "No weights can do both." if len(proof.conclusion) > 1 else "No weights can do that."
    )
    return "\n\n".join(filter(None, parts))


def _possible(scene: Scene, verdict: Verdict) -> str:
    if verdict.one_class or verdict.margin is None:
        return "All the points are on one side. Place some of the other class."
    opening = f"{other_space(scene).capitalize()}, the" if other_space(scene) else "The"
    parts = [
        f"{opening} classes' convex hulls do not touch. "
        f"The widest-gap {divider(scene)} has a margin "
        f"of {rounded(verdict.margin)}."
    ]
    if promise := scene.study.guarantee(scene.unit):
        bound = (
            counted(promise.bound, "mistake")
            if promise.bound < 1e12
            else "a vast number of mistakes"
        )
        parts.append(
            f"From this start the perceptron must converge within {bound}. "
            "The Distance tab shows why."
        )
    if slow := slowness(scene.run, verdict):
        parts.append(f"It is slow. {slow[0]}")
    return "\n\n".join(parts)


class VerdictPage(Panel):
    """Follows every edit, as the badge does."""

    title = "Why"

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look)
        self._source: tuple[object, ...] = ()
        self.heading, self.text = Label(kind="title", wrap=True), Label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.offers = Offers(kind="", stacked=True)
        page = QWidget()
        page.setProperty("kind", "page")
        page.setLayout(column(self.heading, self.text, STRETCH, margin=2))
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(page)
        scroll.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        scroll.setAccessibleName("The reasons")
        self.setLayout(column(scroll, self.offers))

    def show_scene(self, scene: Scene) -> None:
        verdict = scene.verdict if scene.problem.size and scene.problem.rule.learn else None
        promise = scene.study.guarantee(scene.unit) if verdict and verdict.separable else None
        source = scene.run, verdict, promise, scene.experiment.view
        if source == self._source:
            return
        self._source = source
        self.heading.setText(headline(scene)[0])
        if scene.problem.rule.learn is None:
            self.text.setText(
                "With two edges, the band can do what one line cannot. It is set by hand."
            )
        elif verdict is None:
            self.text.setText(
                "A verdict appears here when there are classes for a line to separate."
            )
        elif verdict.separable is None:
            self.text.setText(
                "A numerical search found no separating curve of this degree. That is not a proof."
            )
        else:
            self.text.setText((_possible if verdict.separable else _impossible)(scene, verdict))
        self.offers.show_offers(self._offers(scene, verdict) if verdict else [])

    def _offers(self, scene: Scene, verdict: Verdict) -> list[Offer]:
        session, view, offers = self.live, scene.experiment.view, []

        def toggle(name: str, what: str) -> Offer:
            shown = getattr(view, name)
            return Offer(
                f"{'Hide' if shown else 'Show'} {what}",
                partial(session.change_view, "Change View", **{name: not shown}),
            )

        straight = scene.problem.features.to_inputs is not None
        if verdict.separable:
            if verdict.margin and straight:
                offers.append(toggle("hulls", "hulls and widest gap"))
            if (slow := slowness(scene.run, verdict)) and slow[1]:
                offers.append(Offer("Standardise the inputs", partial(edits.standardise, session)))
            return offers
        if verdict.needs_bias:
            return [Offer("Learn the bias", partial(session.change, "Change Bias", bias="learned"))]
        if straight:
            flat = scene.experiment.points.columns <= 2 and scene.problem.units == 1
            offers += [
                Offer(text, partial(edits.choose_model, session, key))
                for key, text in _REMEDIES.items()
                if flat or key == "extra"
            ]
        return [*offers, toggle("pocket", "the best line so far")]
