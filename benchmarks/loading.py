"""Loading a table of points, beside numpy.loadtxt on the same file."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from perceptron_lab.files.tables import extract, read_table, readings

from .measure import Row, race

_MILLION = 1_000_000
# The goals: at most twice, and five times, the time that numpy takes.
_CLEAN, _UNTIDY = 1 / 2, 1 / 5


def load(path: Path) -> None:
    """Read a file as far as its points."""
    table = read_table(path)
    extract(readings(table).found[0])


def _lines(form: str, labels: tuple[str, str] = ("0", "1")) -> list[str]:
    points = np.random.default_rng(0).normal(size=(_MILLION, 2)).tolist()
    return [form.format(x1, x2, labels[x1 > x2]) for x1, x2 in points]


def rows(folder: Path) -> Iterator[Row]:
    """Where numpy.loadtxt cannot read a file, it gets the same points in a clean one."""
    short = "{:.6f},{:.6f},{}\n"
    clean = _lines(short)
    flawed = list(clean)
    flawed[5_000::10_000] = ["1.5,oops,1\n", "1.5,1\n", ",2.5,0\n", "1,2,0,7\n"] * 25
    gaps = list(clean)
    gaps[3::7] = [line[line.index(",") :] for line in clean[3::7]]
    plain, words = "".join(clean), "".join(_lines(short, ("setosa", "versicolor")))
    quoted = "".join(_lines(short, ('"setosa"', '"versicolor"')))
    aligned = "".join(_lines("{:9.5f} {:9.5f} {}\n"))
    commas = plain.replace(",", ";").replace(".", ",")
    cases: list[tuple[str, str, str | None, str | None, str, float | None]] = [
        ("100,000 rows", "".join(clean[:100_000]), None, ",", "f8", None),
        ("1,000,000 rows", plain, None, ",", "f8", _CLEAN),
        ("1,000,000 rows, 17 digits", "".join(_lines("{},{},{}\n")), None, ",", "f8", _CLEAN),
        ("1,000,000 rows, text labels", words, None, ",", "f8,f8,U10", _UNTIDY),
        ("1,000,000 rows, quoted labels", quoted, words, ",", "f8,f8,U10", _UNTIDY),
        ("1,000,000 rows, CRLF", plain.replace("\n", "\r\n"), None, ",", "f8", _UNTIDY),
        ("1,000,000 rows, aligned", aligned, None, None, "f8", _UNTIDY),
        ("1,000,000 rows, decimal commas", commas, plain, ",", "f8", _UNTIDY),
        ("1,000,000 rows, 100 bad", "".join(flawed), plain, ",", "f8", _UNTIDY),
        ("1,000,000 rows, 5% of cells missing", "".join(gaps), plain, ",", "f8", _UNTIDY),
    ]
    ours, theirs = folder / "ours.csv", folder / "theirs.csv"
    for name, text, simpler, delimiter, kind, goal in cases:
        ours.write_bytes(text.encode())
        theirs.write_bytes((simpler or text).encode())
        mine, other = race(
            partial(load, ours), partial(np.loadtxt, theirs, dtype=kind, delimiter=delimiter)
        )
        yield Row(f"Loading {name}", mine, "`numpy.loadtxt`", other, goal)
