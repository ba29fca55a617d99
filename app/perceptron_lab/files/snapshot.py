"""The recovery copy: a saved experiment whose points are binary, so that it is quick to write."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..core.cancelling import Check, carry_on
from ..core.experiment.experiment import Experiment
from .atomic import replacing
from .errors import FileError
from .jsonfile import check_format, expect
from .saved import FORMAT, VERSION, describe, experiment_from


@dataclass(frozen=True)
class Snapshot:
    """Unsaved work, what it was called, where Save would put it, and that file's digest then."""

    experiment: Experiment
    name: str
    file: Path | None
    digest: str | None


def write_snapshot(path: Path, snapshot: Snapshot, check: Check = carry_on) -> None:
    """Write the whole copy, or leave the last one as it was."""
    points, file = snapshot.experiment.points, snapshot.file and str(snapshot.file)
    about = {"name": snapshot.name, "file": file, "digest": snapshot.digest}
    with replacing(path) as stream:
        rows = np.column_stack([points.coordinates, points.labels])
        check()
        head = json.dumps(describe(snapshot.experiment) | about)
        np.savez(stream, head=head, rows=rows, held_out=points.held_out)
        check()


def read_snapshot(path: Path) -> Snapshot:
    """The copy in a file."""
    try:
        with path.open("rb") as stream, np.load(stream) as parts:
            head = json.loads(str(parts["head"]))
            check_format(head, FORMAT, VERSION, "recovery copy")
            test = (np.flatnonzero(parts["held_out"]) + 1).tolist()
            experiment = experiment_from(head | {"points": parts["rows"], "test": test})
        file = Path(head["file"]) if head["file"] else None
        return Snapshot(experiment, expect(head["name"], str, "name"), file, head.get("digest"))
    except Exception as error:
        # Damage surfaces as any of a dozen errors from zip, zlib, numpy and JSON.
        raise FileError(path, "the recovery file is damaged") from error
