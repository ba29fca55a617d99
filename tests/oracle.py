"""Answers worked out in exact fractions, sharing no code with the program."""

from fractions import Fraction
from itertools import combinations


def perceptron(rows, labels, start, rate, tie="one", bias="learned", epochs=50):
    """One (z, output, weights after) for each step, with the points in the listed order."""
    w = [Fraction(value) for value in start]
    if bias == "none":
        w[-1] = Fraction(0)
    steps = []
    for _ in range(epochs):
        clean = True
        for row, target in zip(rows, labels, strict=True):
            x = [*map(Fraction, row), Fraction(1)]
            z = sum(a * b for a, b in zip(w, x, strict=True))
            output = {"one": 1, "zero": 0, "mistake": 1 - target}[tie] if z == 0 else int(z > 0)
            if output != target:
                clean = False
                new = [
                    a + Fraction(rate) * (target - output) * b for a, b in zip(w, x, strict=True)
                ]
                w = new if bias == "learned" else [*new[:-1], w[-1]]
            steps.append((z, output, w))
        if clean:
            break
    return steps


def solvable(rows, labels, tie="one", bias=None):
    """Whether any weights get every point right, by Fourier–Motzkin elimination.

    `bias` is None when it is learned, and otherwise its value.
    """
    system = set()
    for row, label in zip(rows, labels, strict=True):
        y = 1 if label else -1
        tail = (1, 0) if bias is None else (Fraction(bias),)
        strict = tie == "mistake" or (tie == "one") != bool(label)
        system.add((tuple(y * Fraction(value) for value in (*row, *tail)), strict))
    while system and len(next(iter(system))[0]) > 1:
        reduced = {(terms[1:], strict) for terms, strict in system if terms[0] == 0}
        for (p, p_strict), (q, q_strict) in combinations(system, 2):
            if p[0] * q[0] < 0:
                terms = tuple(a / abs(p[0]) + b / abs(q[0]) for a, b in zip(p, q, strict=True))
                reduced.add((terms[1:], p_strict or q_strict))
        system = reduced
    return all(value > 0 if strict else value >= 0 for (value,), strict in system)


def least_error(x, y):
    """½ Σ (y − w·x − b)² at its least, by Gram–Schmidt."""
    columns = [[Fraction(1)] * len(y), *([Fraction(float(v)) for v in c] for c in (*x.T, y))]
    done = []
    for column in columns:
        for other, size in done:
            share = sum(a * b for a, b in zip(column, other, strict=True)) / size
            column = [a - share * b for a, b in zip(column, other, strict=True)]
        if size := sum(a * a for a in column):
            done.append((column, size))
    return float(size / 2)
