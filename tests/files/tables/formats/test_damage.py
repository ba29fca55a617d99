"""A damaged file is read or refused. It never crashes, hangs or uses up the memory."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

COUNTS = {
    "xlsx": 100,
    "xls": 400,
    "ods": 200,
    "mat": 1000,
    "numpy": 400,
    "octave": 400,
    "handout": 1000,
}


@pytest.mark.skipif(sys.platform != "linux", reason="memory can be capped only on Linux")
@pytest.mark.parametrize("kind", COUNTS)
def test_seeded_damage_is_survived(kind, tmp_path):
    command = ["-m", "tests.files.tables.formats.fuzzing", kind, str(COUNTS[kind]), str(tmp_path)]
    done = subprocess.run(
        [sys.executable, *command],
        cwd=Path(__file__).parents[4],
        env=os.environ | {"PYTHONPATH": "app", "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        timeout=150,
        check=False,
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
