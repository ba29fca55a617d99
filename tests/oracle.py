"""Answers worked out in exact fractions, sharing no code with the program."""

from fractions import Fraction
from itertools import combinations
from types import SimpleNamespace

import numpy as np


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


def _fractions(values):
    return np.frompyfunc(lambda value: Fraction(str(value).strip()), 1, 1)(values)


class Worked:
    """A whole run worked by hand, for settings written as texts and points in the listed order.

    A label of −1 is a "?" point. `x` is what the unit is fed, and ends in 1. `weights[k]` is
    (units, width) after k steps, and `steps[k]` holds the numbers of step k, counted from 1.
    """

    def __init__(self, rows, labels, held=False, **texts):
        usual = {"rule": "perceptron", "task": "classify", "tie": "one", "targets": "zero-one"}
        usual |= {"start": "zero", "rate": "1", "bias": "learned", "notation": "b", "band": "1"}
        usual |= {"features": "plain", "standardise": "no", "decay": "no"}
        self.given = given = SimpleNamespace(**usual | texts)
        self.rows, self.labels = np.array(rows, dtype=float), np.array(labels)
        self.tested = np.broadcast_to(held, len(rows)) & (self.labels >= 0)
        self.trained = ~self.tested & (self.labels >= 0)
        self.size = int(self.trained.sum())
        self.linear, self.fitting = given.rule in ("delta", "batch-delta"), given.task == "fit"
        self.low = 0 if given.targets == "zero-one" else -1
        self.level = (self.low + 1) / 2 if self.linear else 0
        # The multiple of x that a perceptron's mistake adds or takes away.
        self.stride = Fraction(given.rate) * (2 if given.targets == "plus-minus" else 1)
        self.x = self.features(self.rows)
        # Multiplies weights to give them as they are printed.
        self.notation = np.append(np.ones(self.x.shape[1] - 1), 1 if given.notation == "b" else -1)
        classes = range(self.labels.max() + 1) if self.labels.max() > 1 else [1]
        self.wanted = np.array([self.labels == label for label in classes])
        self.targets = self.rows.T[-1:] if self.fitting else np.where(self.wanted, 1, self.low)
        self._x, self.steps = _fractions(self.x), [None]
        self.exact = self._learn()
        self.weights = np.array(self.exact, dtype=float)
        self.last = len(self.weights) - 1

    def _extended(self, rows):
        x = rows[:, :-1] if self.fitting else rows
        if self.given.features == "hidden":
            gates = _fractions(self.given.hidden.split(",")).reshape(2, 3).astype(float)
            return (x @ gates[:, :2].T + gates[:, 2] >= 0).astype(float)
        extra = {"plain": x[:, :0], "product": x[:, :1] * x[:, 1:2], "squares": x[:, :2] ** 2}
        return np.hstack([x, extra[self.given.features]])

    def features(self, rows):
        """What the unit is fed for any (n, columns) points."""
        x = self._extended(np.array(rows, dtype=float))
        if self.given.standardise == "yes":
            seen = self._extended(self.rows[self.trained])
            x = (x - seen.mean(axis=0) * (self.given.bias == "learned")) / seen.std(axis=0)
        return np.column_stack([x, np.ones(len(x))])

    def fires(self, z, wanted=False):
        if self.given.rule == "band":
            return (z >= 0) & (z < Fraction(self.given.band))
        tie = {"one": True, "zero": False, "mistake": np.logical_not(wanted)}[self.given.tie]
        return (z > self.level) | ((z == self.level) & (self.linear | tie))

    def _learn(self):
        given, order, width = self.given, np.flatnonzero(self.trained), self.x.shape[1]
        start = _fractions([0] * width if given.start == "zero" else given.start.split(","))
        w = np.resize(start, (len(self.targets), width))
        w[:, -1] *= given.bias != "none"
        learns = np.array([1] * (width - 1) + [int(given.bias == "learned")])
        history, targets = [w], _fractions(self.targets)
        for epoch in range(0 if given.rule == "band" else int(given.epochs)):
            rate = Fraction(given.rate) / (1 + Fraction(epoch, 10) * (given.decay == "yes"))
            gathered = w * 0
            for row in order:
                x, target, wanted = self._x[row], targets[:, row], self.wanted[:, row]
                z = w @ x
                fires = self.fires(z, wanted)
                output = z if self.linear else np.where(fires, 1, self.low)
                pull = (target - output) * rate
                if not self.linear:
                    pull = (wanted.astype(int) - fires) * self.stride
                gathered = gathered + (change := np.outer(pull, x * learns))
                if given.rule != "batch-delta":
                    w = w + change
                elif row == order[-1]:
                    w = w + gathered
                history.append(w)
                step = SimpleNamespace(row=row, epoch=epoch + 1, z=z, output=output, target=target)
                step.mistake, step.change, step.gathered = fires != wanted, change, gathered
                self.steps.append(step)
            if not self.linear and not any(s.mistake.any() for s in self.steps[-len(order) :]):
                break
        return history

    def answers(self, weights):
        """The class that each point is given. Of several units, the first with the largest z."""
        z = weights @ self._x.T
        return z.argmax(axis=0) if len(z) > 1 else self.fires(z[0], self.wanted[0]).astype(int)

    def wrong(self, weights):
        return (self.answers(weights) != self.labels) & (self.labels >= 0)

    def mistakes(self, step):
        """Each unit's mistakes up to and including a step."""
        return sum((s.mistake for s in self.steps[1 : step + 1]), np.zeros(len(self.targets), int))

    def updates(self, unit=0):
        """The steps at which a unit's weights change."""
        return (np.flatnonzero(np.diff(self.weights[:, unit], axis=0).any(axis=1)) + 1).tolist()

    def path(self, step, unit=0):
        """A unit's start, and its weights after each update up to a step."""
        return self.weights[[0, *(k for k in self.updates(unit) if k <= step)], unit]

    def signed(self, unit=0):
        """y·x for each training point: weights get it right where their product is positive."""
        return (self.x * np.where(self.wanted[unit], 1, -1)[:, None])[self.trained]

    def error(self, weights, unit=0, among=None):
        """½ Σ (target − ŷ)² for (…, width) weights, on the training points unless told."""
        among = self.trained if among is None else among
        return np.square(weights @ self.x[among].T - self.targets[unit, among]).sum(axis=-1) / 2

    def least_squares(self, unit=0):
        x, y, bias = self.x[self.trained], self.targets[unit, self.trained], self.weights[0, 0, -1]
        if self.given.bias == "learned":
            return np.linalg.lstsq(x, y)[0]
        return np.append(np.linalg.lstsq(x[:, :-1], y - bias)[0], bias)

    def generous(self, unit=0):
        """The shortest weights with every y·z ≥ η R², by trying all binding sets; and η R²."""
        free = self.x.shape[1] - (self.given.bias != "learned")
        rows, held = np.hsplit(self.signed(unit), [free])
        room = float(self.stride) * np.square(rows).sum(axis=1).max()
        needed = room - held @ self.weights[0, unit, free:]
        chosen = (list(c) for k in range(free) for c in combinations(range(len(rows)), k + 1))
        tried = (np.linalg.lstsq(rows[some], needed[some])[0] for some in chosen)
        best = min((w for w in tried if (rows @ w >= needed - 1e-8).all()), key=np.linalg.norm)
        return np.append(best, self.weights[0, unit, free:]), room
