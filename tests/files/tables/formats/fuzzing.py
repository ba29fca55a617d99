"""Reads seeded corruptions of one kind of file, in a process of its own with capped memory.

Usage: python -m tests.files.tables.formats.fuzzing KIND COUNT FOLDER
"""

import io
import random
import re
import resource
import sys
import zipfile
from pathlib import Path

import numpy as np

from perceptron_lab.files.errors import FileError
from perceptron_lab.files.tables import read_table
from tests.files.tables.formats import writers
from tests.files.tables.formats.test_handouts import FORMS

X = np.arange(8).reshape(4, 2) / 4
PAIR = {"X": X, "y": [0, 1, 1, 0]}
WORDS = {"X": X, "y": ["a", "b", "b", "a"], "w": np.ones((2, 2, 2))}
NESTED = {"s": {"X": X, "y": np.array(["a", "b", "b", "a"], object)}, "z": 1j}
BOOK = {"a": [["x", "y", "kind"], [1.5, 2, True], [3, 4, False]], "b": [[1, 2]]}
SEEDS = {
    "xlsx": [writers.xlsx(BOOK)],
    "xls": [writers.xls(BOOK)],
    "ods": [writers.ods(BOOK)],
    "mat": [
        *map(writers.mat, (WORDS, NESTED)),
        writers.packed_mat(PAIR),
        writers.mat(WORDS | {"w": 1}, format="4"),
    ],
    "numpy": [writers.npy(X), writers.npy(np.ones(3, "f4,U2")), writers.npz(WORDS)],
    "octave": [writers.octave(PAIR), writers.octave(WORDS)],
    "handout": [text.encode() for text in FORMS],
}
PIECES = [
    *(bytes([sign]) for sign in b"[](){},;'\"\n =#-\0\xff"),
    b"...",
    b"9" * 12,
    b"\xff\xff\xff\x7f",
]


def corrupted(data, chance):
    if data.startswith(b"PK") and chance.random() < 0.7:
        # Damage inside a part, where the checksums do not catch it.
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        name = chance.choice([name for name in parts if re.search(r"sheet|content|\.npy", name)])
        return writers.zipped(parts | {name: corrupted(parts[name], chance)})
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data) + 1)
        piece = chance.choice([*PIECES, *(chance.randbytes(1) for _ in PIECES)])
        replaced = data[:at] + piece + data[at + len(piece) :]
        others = [data[:at], data[:at] + piece + data[at:], data[:at] + data[at + 3 :]]
        data = chance.choice([replaced] * 5 + others)
    return data


def main(kind, count, folder):
    resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
    chance = random.Random(kind)
    path = Path(folder) / "corrupted"
    for _ in range(int(count)):
        path.write_bytes(corrupted(chance.choice(SEEDS[kind]), chance))
        try:
            read_table(path)
        except FileError as error:
            if isinstance(error.__cause__, MemoryError):
                raise


if __name__ == "__main__":
    main(*sys.argv[1:])
