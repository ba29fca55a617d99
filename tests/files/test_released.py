"""Files that a release wrote. They must never be changed, and must always open whole."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from perceptron_lab.core.training.frame import Frame
from perceptron_lab.core.training.training import train
from perceptron_lab.files.saved import load_experiment
from perceptron_lab.files.snapshot import Snapshot, read_snapshot

HERE = Path(__file__).parent
FIRST = load_experiment(HERE / "version-1.json")


@pytest.mark.parametrize("case", json.loads((HERE / "runs-1.0.0.json").read_bytes()))
def test_a_run_takes_the_steps_that_the_first_release_took(case, tmp_path):
    (path := tmp_path / "old.json").write_text(json.dumps(case["file"]))
    experiment = load_experiment(path)
    run = train(experiment.points, experiment.settings)
    # That release stopped some crawls as converged. They now go on.
    assert run.steps == case["steps"] or (run.steps > case["steps"] and run.status == "limit")
    assert Frame(run, case["steps"]).after.weights == pytest.approx(np.array(case["weights"]))


def test_a_version_1_recovery_copy_opens_whole():
    assert read_snapshot(HERE / "recovery-1.npz") == Snapshot(FIRST, "pets.json", None, None)


def test_version_2_adds_the_hand_table():
    second = load_experiment(HERE / "version-2.json")
    assert second == replace(FIRST, hand_table="step\tw1\tθ\n1\t1/3\tno change\n")


def test_version_3_adds_two_choices_of_series_and_leaves_the_unit_and_projection_open():
    view = replace(FIRST.view, wrong_after=True, barely=True, unit=None, projection="auto")
    assert load_experiment(HERE / "version-3.json") == replace(FIRST, view=view)
