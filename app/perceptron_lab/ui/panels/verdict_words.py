"""The verdict in a few words, for the badge."""

from ...core.analysis.diagnosis import SLOW_EPOCHS, divider
from ...state.scene import Scene


def other_space(scene: Scene) -> str:
    """Where the verdict holds, if not among the points as they are drawn."""
    features = scene.data.features
    if features.to_inputs is not None:
        return ""
    return "with the extra inputs" if features.gates is None else "in the hidden space"


def headline(scene: Scene, brief: bool = False) -> tuple[str, str]:
    """The badge's text and tone; no text where there is nothing to judge."""
    data = scene.data
    if not data.size or data.fitting:
        return "", "plain"
    if not data.unit.learns:
        solved = not scene.standing.wrong_counts[0]
        return ("✓ The band gets every point right", "good") if solved else ("", "plain")
    verdict, noun = scene.verdict, divider(data)
    what = "this class" if data.units > 1 else "these points"
    if verdict is None:
        return "Checking…", "plain"
    if verdict.separable is None:
        return "Not known", "plain"
    if verdict.needs_bias:
        return f"✕ No {noun} with this bias", "bad"
    space = other_space(scene)
    if not verdict.separable and (brief or space):
        return "✕ Not separable" if brief else f"✕ Not separable {space}", "bad"
    if not verdict.separable:
        return f"✕ No {noun} can separate {what}", "bad"
    if verdict.one_class:
        return "One class so far", "plain"
    if scene.run.epochs >= SLOW_EPOCHS and data.settings.rule.convergence_theorem:
        return "✓ Separable, but slow", "warn"
    if brief or space:
        return "✓ Separable" if brief else f"✓ Separable {space}", "good"
    return f"✓ A {noun} can separate {what}", "good"
