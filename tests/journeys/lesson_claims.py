"""Each phrase of the bundled lessons that states a number, written out from the run itself."""

from dataclasses import replace
from itertools import count

import numpy as np

from perceptron_lab.core.lessons.measures import MEASURES
from perceptron_lab.core.numbers.decimals import listed, rate_text
from perceptron_lab.core.numbers.decimals import number as n
from perceptron_lab.core.training.frame import Frame
from perceptron_lab.core.training.training import train
from perceptron_lab.core.wording.arithmetic import Arithmetic


class Facts:
    """The run that the window holds for a page."""

    def __init__(self, scene):
        self.scene, self.run, self.problem = scene, scene.run, scene.problem
        self.x, self.labels = self.problem.data.inputs, self.problem.points.labels
        self.start = np.array(self.problem.start[0], dtype=float)
        self.theta, self.rate = n(-self.start[-1]), rate_text(self.problem.rate)
        self.end = self.after(self.run.steps)

    def after(self, step):
        return Frame(self.run, step).after

    def at(self, step):
        return Arithmetic(Frame(self.run, step), 0)

    def point(self, row):
        return listed(map(n, self.x[row]))

    def at_end(self, measure):
        return MEASURES[measure](replace(self.scene, frame=Frame(self.run, self.run.steps)))

    def but(self, **changes):
        return train(self.problem.points, replace(self.problem.settings, **changes))

    @property
    def promise(self):
        return self.scene.analyses.mistake_bound(0)

    @property
    def converged(self):
        """The epochs that the run took, which must have ended in convergence."""
        assert self.run.status == "converged"
        return self.run.epochs


def series(values):
    *most, last = map(n, values)
    return f"{', '.join(most)} and {last}"


def only(values):
    (value,) = set(values)
    return value


def weigh(f):
    fires = only(np.flatnonzero(f.after(0).answers))
    return [
        f"outputs {n(f.at(4).output)}. If not, it outputs {n(f.at(1).output)}",
        f"both weights are {n(only(f.start[:2]))} and θ is {f.theta}",
        f"only {f.point(fires)} fires",
    ]


def by_hand(f):
    sums = f.x @ f.start[:2]
    return [
        f"weights at {n(only(f.start[:2]))}, the sums are {series(sums)}",
        f"above {n(sums[f.labels == 0].max())} and up to {n(sums[f.labels == 1].min())}",
        f"uses {f.theta}",
    ]


def nudge(f):
    step, x = f.at(1), f.at(1).x
    return [
        f"η = {f.rate} it rises from {n(step.z)} to {n(round(step.after @ x, 9))}",
        f"rises by {n(x @ x)} times η, so any rate from {n(-step.z / (x @ x))} upwards",
    ]


def rates(f):
    pinned = f.scene.pinned
    assert pinned.run.status == "converged"
    return [
        f"η = {f.rate} this run takes {f.converged} epochs",
        f"η = {rate_text(pinned.problem.rate)}, pinned for comparison",
        f"takes just {pinned.run.epochs}",
    ]


def overshoot(f):
    before, after = (
        np.linalg.norm(f.after(step).weights[0] - f.promise.barely)
        for step in (0, f.run.next_mistake(0))
    )
    return [f"At the first mistake it {'rises' if after > before else 'falls'}"]


def same_bits(f):
    first, second = np.flatnonzero(f.labels)
    assert not f.scene.verdict.separable
    added = len(np.flatnonzero(f.labels))
    return [
        f"fire for {f.point(first)} and {f.point(second)}",
        f"and {n(f.x[second].sum())} ≥ θ",
        f"at least {added}θ, and also less than {added}θ",
    ]


def setosa(f):
    assert np.array_equal(f.end.near(0, 0, np.inf)[1] >= 0, f.labels == 0)
    return [f"has {f.x.shape[1]} measurements"]


def overfitting(f):
    errors = f.scene.analyses.degrees()
    assert (np.diff(errors.train) <= 0).all() and errors.train[errors.test.argmin()] > 0
    assert not f.end.wrong_counts[0]
    return [
        f"degree {f.problem.settings.degree} bends",
        f"gets {f.end.wrong_counts[1]} test points wrong",
        f"least at degree {errors.test.argmin() + 1}",
    ]


def first_meal(f):
    meal = f.at(1)
    fish, chips, beers = map(n, meal.x[:3])
    return [
        f"Guess {n(only(f.start[:3]))} for each",
        f"{fish} fish, {chips} chips and {beers} beers should cost {n(meal.z)}",
        f"the bill is {n(meal.target)}",
    ]


def shared_miss(f):
    meal, miss = f.at(1), f.at(1).target - f.at(1).z
    return [
        f"miss of {n(miss)}, times η = {f.rate}, adds {n(miss * f.problem.rate)} for each",
        f"become {series(meal.after[:3].round(9))}",
        f"true prices are {series(f.run.weights[0, :3].round(4))}",
    ]


def decay(f):
    bowl, pinned = f.problem.bowl, f.scene.pinned.run
    near, far = (bowl.height(run.weights[0], 0) - bowl.floor[0] for run in (f.run, pinned))
    assert pinned.status == "circling" and near < far / 10
    return [f"least error, {bowl.floor[0]:.2f}"]


def too_steep(f):
    assert f.run.status == "diverged"
    return [f"At η = {f.rate} each", f"about {2 / f.problem.bowl.curvatures[0]:.3f}"]


def runaway(f):
    rate = next(
        k / 10 for k in count(1) if f.but(rate=f.problem.rate * 10 * k).status == "diverged"
    )
    return [
        f"η = {f.rate} the prices take {f.converged} epochs",
        f"try {rate}, and watch it diverge",
    ]


# By lesson and page. A number in a task that is an end of its goal needs no entry.
CLAIMS = {
    (1, 1): weigh,
    (1, 2): lambda f: [f"x₁ + x₂ reaches {n(-f.start[2] / only(f.start[:2]))}"],
    (1, 3): lambda f: [
        f"always {n(only(f.problem.data.train.inputs[:, -1]))}",
        f"θ = {f.theta} becomes b = {n(f.start[-1])}",
        f"z reaches {n(only(f.problem.data.unit.levels))}",
    ],
    (2, 1): by_hand,
    (2, 2): lambda f: [f"so {f.after(0).wrong_counts[0]} points are wrong"],
    (2, 3): lambda f: [f"held at {f.theta}", f"below {f.theta}"],
    (3, 1): lambda f: [f"is {f.point(0)}. Its sum is {n(f.at(1).z)}"],
    (3, 2): lambda f: [f"comes {f.point(1)}. Its sum is {n(f.at(2).z)}", f"η = {f.rate}"],
    (3, 3): lambda f: [f"At {f.point(3)} the sum is {n(f.at(4).z)}"],
    (3, 4): nudge,
    (4, 1): lambda f: [f"takes {f.run.updates} updates, and epoch {f.converged} is the clean"],
    (4, 2): lambda f: [
        f"only {f.run.mistakes_per_epoch[0]} mistakes",
        f"leaves {f.after(len(f.x)).wrong_counts[0]} of the {len(f.x)} points",
    ],
    (4, 3): rates,
    (4, 4): lambda f: [f"take {f.converged} epochs"],
    (5, 3): lambda f: [f"there are {f.problem.data.free} weights"],
    (6, 1): overshoot,
    (6, 2): lambda f: [
        f"g = {listed(map(n, f.promise.generous))}",
        f"at least {n(f.promise.fall)}",
    ],
    (6, 3): lambda f: [
        f"starts at {n(np.square(f.start - f.promise.generous).sum())}",
        f"at least {n(f.promise.fall)} a mistake",
        f"at most {f.promise.bound} mistakes. This run makes {f.run.updates}",
    ],
    (6, 4): lambda f: [f"bound is {f.promise.bound} mistakes, and the run makes {f.run.updates}"],
    (7, 1): lambda f: [f"Epoch {f.run.epochs} ends on the same weights as epoch {f.run.repeats}"],
    (7, 2): same_bits,
    (7, 3): lambda f: [
        f"stops with {f.end.wrong_counts[0]} points wrong",
        f"only {f.scene.analyses.pocket().at(f.run.steps).wrong_counts[0]} wrong",
    ],
    (8, 1): lambda f: [
        f"only at {f.point(only(np.flatnonzero(f.problem.data.values[:, 2])))}",
        f"A {'negative' if f.run.weights[0, 2] < 0 else 'positive'} weight",
        f"in {f.converged} epochs",
    ],
    (8, 3): lambda f: [f"from {f.theta} up to {n(f.problem.settings.band - f.start[-1])}"],
    (9, 1): lambda f: [f"With {f.x.shape[1]} inputs", f"in {f.converged} epochs"],
    (9, 2): lambda f: [f"For {len(set(f.labels))} classes, train {f.problem.data.units} units"],
    (9, 3): setosa,
    (10, 1): lambda f: [
        f"degree {f.problem.settings.degree} gets all {f.end.data.size - f.end.wrong_counts[0]} ",
        f"all {f.problem.data.size} training",
        f"{f.end.wrong_counts[1]} of the {len(f.problem.data.test)} test points",
    ],
    (10, 2): overfitting,
    (10, 3): lambda f: [
        f"degree {f.problem.settings.degree} passes close to all {f.problem.data.size} training",
        f"is {f.at_end('rms'):.2f} on those points, but {f.at_end('test_rms'):.2f} on",
    ],
    (11, 2): first_meal,
    (11, 3): shared_miss,
    (11, 4): runaway,
    (12, 4): decay,
    (12, 5): too_steep,
}
