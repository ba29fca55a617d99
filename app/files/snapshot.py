"""The recovery copy: a saved experiment whose points are binary, so that it is quick to write."""

import json
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from ..core.experiment import Experiment
from .atomic import replacing
from .errors import FileError
from .saved import describe, experiment_from


def write_snapshot(path: Path, experiment: Experiment, name: str, file: Path | None) -> None:
    """`name` and `file` say what the work was called and where Save would put it."""
    points = experiment.points
    head = describe(experiment) | {"name": name, "file": file and str(file)}
    with replacing(path) as stream:
        rows = np.column_stack([points.coordinates, points.labels])
        np.savez(stream, head=json.dumps(head), rows=rows, held_out=points.held_out)


def read_snapshot(path: Path) -> tuple[Experiment, str, Path | None]:
    """The experiment, its name and its file."""
    try:
        with path.open("rb") as stream, np.load(stream) as parts:
            head = json.loads(str(parts["head"]))
            test = (np.flatnonzero(parts["held_out"]) + 1).tolist()
            experiment = experiment_from(head | {"points": parts["rows"], "test": test})
            return experiment, head["name"], head["file"] and Path(head["file"])
    except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
        raise FileError(path, "the recovery file is damaged") from error
