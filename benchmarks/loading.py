"""Loading a table of points, timed beside numpy.loadtxt on the same file."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from app.files.tables import extract, guess, read_table

ROUNDS = 5
MILLION = 1_000_000


def load(path: Path) -> None:
    """What opening a file costs."""
    table = read_table(path)
    extract(table, guess(table)[0])


def lines(count: int, form: str, labels: tuple[str, str] = ("0", "1")) -> list[str]:
    """Rows of two inputs and a label."""
    points = np.random.default_rng(0).normal(size=(count, 2)).tolist()
    return [form.format(x1, x2, labels[x1 > x2]) for x1, x2 in points]


def race(ours: Callable[[], object], rival: Callable[[], object]) -> tuple[float, float]:
    """The best time of each in milliseconds, taking turns so that both meet the same load."""
    best = [np.inf, np.inf]
    for _ in range(ROUNDS):
        for side, work in enumerate((ours, rival)):
            start = time.perf_counter()
            work()
            best[side] = min(best[side], 1000 * (time.perf_counter() - start))
    return best[0], best[1]


def rows() -> list[tuple[str, float, float]]:
    """What was timed, our milliseconds and numpy.loadtxt's.

    numpy.loadtxt cannot read decimal commas or bad rows, so it gets the clean file for those.
    """
    short = "{:.6f},{:.6f},{}\n"
    clean = lines(MILLION, short)
    flawed = list(clean)
    flawed[5_000::10_000] = ["1.5,oops,1\n", "1.5,1\n", ",2.5,0\n", "1,2,0,7\n"] * 25
    plain = "".join(clean)
    words = "".join(lines(MILLION, short, ("setosa", "versicolor")))
    cases: list[tuple[str, str, str | None, str | None, str]] = [
        ("100,000 rows", "".join(clean[:100_000]), None, ",", "f8"),
        ("1,000,000 rows", plain, None, ",", "f8"),
        ("1,000,000 rows, 17 digits", "".join(lines(MILLION, "{},{},{}\n")), None, ",", "f8"),
        ("1,000,000 rows, text labels", words, None, ",", "f8,f8,U10"),
        ("1,000,000 rows, CRLF", plain.replace("\n", "\r\n"), None, ",", "f8"),
        (
            "1,000,000 rows, aligned",
            "".join(lines(MILLION, "{:9.5f} {:9.5f} {}\n")),
            None,
            None,
            "f8",
        ),
        (
            "1,000,000 rows, decimal commas",
            plain.replace(",", ";").replace(".", ","),
            plain,
            ",",
            "f8",
        ),
        ("1,000,000 rows, 100 bad", "".join(flawed), plain, ",", "f8"),
    ]
    results = []
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "ours.csv"), Path(folder, "theirs.csv")
        for name, text, instead, delimiter, kind in cases:
            ours.write_bytes(text.encode())
            theirs.write_bytes((instead or text).encode())
            rival = partial(np.loadtxt, theirs, delimiter=delimiter, dtype=kind)
            results.append((f"Load {name}", *race(partial(load, ours), rival)))
    return results


if __name__ == "__main__":
    for name, ours, rival in rows():
        print(f"{name:40}{ours:7.0f} ms   numpy.loadtxt{rival:6.0f} ms   ratio {ours / rival:.2f}")
