"""The verdict in a few words, for the badge."""

from ...core.analysis.diagnosis import SLOW_EPOCHS, divider
from ...state.scene import Scene


def other_space(scene: Scene) -> str:
    """Where the verdict holds, if not among the points as they are drawn."""
    features = scene.problem.features
    if features.to_inputs is not None:
        return ""
    return "with the extra inputs" if features.gates is None else "in the hidden space"


def headline(scene: Scene) -> tuple[str, str]:
    """The text and its tone, or no text where there is nothing to judge."""
    problem = scene.problem
    if not problem.size or problem.fitting:
        return "", "plain"
    if problem.rule.learn is None:
        solved = not scene.standing.wrong_counts[0]
        return ("✓ The band gets every point right", "good") if solved else ("", "plain")
    verdict, noun = scene.verdict, divider(problem)
    what = "this class" if problem.units > 1 else "these points"
    if verdict is None:
        return "Checking…", "plain"
    if verdict.separable is None:
        return "Not known", "plain"
    if verdict.needs_bias:
        return f"✕ No {noun} with this bias", "bad"
    space = other_space(scene)
    if not verdict.separable:
        return f"✕ Not separable {space}" if space else f"✕ No {noun} can separate {what}", "bad"
    if verdict.one_class:
        return "One class so far", "plain"
    if scene.run.epochs >= SLOW_EPOCHS and not problem.rule.continuous:
        return "✓ Separable, but slow", "warn"
    return f"✓ Separable {space}" if space else f"✓ A {noun} can separate {what}", "good"


def brief(text: str) -> str:
    """A headline for a narrow card."""
    if "separa" not in text.lower() or "slow" in text:
        return text
    return "✓ Separable" if text.startswith("✓") else "✕ Not separable"
