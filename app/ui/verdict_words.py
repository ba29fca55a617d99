"""The verdict in a few words, for the badge."""

from ..core.proof import SLOW_EPOCHS
from ..state.scene import Scene


def divider(scene: Scene) -> str:
    """What the unit draws: a line, or its like in other dimensions."""
    problem = scene.problem
    if problem.features.to_inputs is None:
        return "output unit" if problem.features.gates is not None else "curve"
    return {2: "threshold", 3: "line", 4: "plane"}.get(problem.width, "hyperplane")


def headline(scene: Scene) -> tuple[str, str]:
    """The text and its tone, or no text where there is nothing to judge."""
    problem = scene.problem
    if not problem.size or problem.fitting:
        return "", "plain"
    if problem.rule.learn is None:
        solved = not scene.standing.wrong_counts[0]
        return ("✓ The band gets every point right", "good") if solved else ("", "plain")
    verdict, noun = scene.verdict, divider(scene)
    what = "this class" if problem.units > 1 else "these points"
    if verdict is None:
        return "Checking…", "plain"
    if verdict.separable is None:
        return f"No {noun} found", "plain"
    if not verdict.separable:
        return (
            f"✕ No {noun} {'with this bias' if verdict.needs_bias else 'can separate ' + what}",
            "bad",
        )
    if verdict.one_class:
        return "One class so far", "plain"
    if scene.run.epochs >= SLOW_EPOCHS and not problem.rule.continuous:
        return "✓ Separable, but slow", "warn"
    return (
        f"✓ {'The' if problem.features.gates is not None else 'A'} {noun} can separate {what}",
        "good",
    )


def brief(text: str) -> str:
    """A headline for a narrow card."""
    if "can separate" not in text:
        return text
    return "✓ Separable" if text.startswith("✓") else "✕ Not separable"
