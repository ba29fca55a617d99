"""`train`: run to the end and report."""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

from ..core.curves import epoch_curves
from ..core.decimals import listed, number, rate_text
from ..core.narration import ending, equation
from ..core.training import finish
from ..core.working import weight_names
from .source import add_source, load_source


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add_source(parser)
    parser.add_argument("--json", action="store_true", help="report as JSON")


def run(arguments: Namespace) -> int:
    """Train and print the result."""
    problem = load_source(arguments).problem
    result = finish(problem)
    curves = epoch_curves(result)
    report: dict[str, Any] = {
        "status": result.status,
        "epochs": result.epochs,
        "updates": result.updates,
        "weights": (result.weights if problem.units > 1 else result.weights[0]).tolist(),
        "rate": float(problem.rate),
        "mistakes_per_epoch": result.mistakes_per_epoch.tolist(),
        "wrong_after_epoch": curves.train.wrong[1:].tolist(),
    }
    if problem.rule.continuous:
        report["error_after_epoch"] = curves.train.error[1:].tolist()
    if curves.test:
        report["test_wrong_after_epoch"] = curves.test.wrong[1:].tolist()
    if arguments.json:
        print(json.dumps(report))
        return 0
    print(ending(result))
    print(f"Rate: {rate_text(problem.rate)}")
    names = listed(weight_names(problem.width, problem.settings))
    for label, weights in zip(problem.unit_classes, result.weights, strict=True):
        shown = problem.settings.in_notation(weights)
        owner = f" of {problem.points.classes[label]}" if problem.units > 1 else ""
        print(f"Weights{owner} {names}: {listed(map(number, shown), problem.width)}")
        print(f"  {equation(problem, weights)}")
    for name, scores, sample in (
        ("Training", curves.train, problem.train),
        ("Test", curves.test, problem.test),
    ):
        if scores and problem.fitting:
            print(f"{name} error E: {number(scores.error[-1], 5, 5)}")
        elif scores:
            print(f"{name} points wrong: {scores.wrong[-1]:,} of {len(sample):,}")
    return 0
