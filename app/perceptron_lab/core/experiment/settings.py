"""Everything besides the points that decides a run."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from ..numbers.arrays import Floats
from ..rules import RULES
from .options import MAX_WEIGHT, choice, declare, numbers, or_words, positive, switch, whole

AUTO_EPOCHS = 1000
MAX_EPOCHS = 1_000_000
MAX_DEGREE = 12
MAX_SEED = 999_999_999
# Separate random streams, so that one seed can serve all three without tying them together.
START_STREAM, ORDER_STREAM, SPLIT_STREAM = range(3)


@dataclass(frozen=True)
class Settings:
    """The saved file, the commands' options and the controls all follow from these fields."""

    rule: str = declare(
        "perceptron",
        choice("Rule", "the learning rule", {name: rule.title for name, rule in RULES.items()}),
    )
    task: str = declare(
        "classify",
        choice(
            "Task",
            "what a linear neuron learns: the class, or the value of the last coordinate",
            {"classify": "Classify", "fit": "Fit values"},
        ),
    )
    rate: Fraction | None = declare(
        None,
        or_words(
            positive(
                "Rate η",
                "a decimal or a fraction such as 1/35; auto is 0.1 for the perceptron, and a "
                "round number that is stable on the data for the delta rules",
                1e6,
            ),
            {"auto": None},
        ),
    )
    start: tuple[Fraction, ...] | str = declare(
        "random",
        or_words(
            numbers("Start", "weights that end in b, or in θ where that is shown; zero; or random"),
            {"zero": "zero", "random": "random"},
        ),
    )
    order: str = declare(
        "listed",
        choice(
            "Order",
            "the order in which points are shown",
            {"listed": "As listed", "shuffled": "Shuffled", "random": "Random"},
        ),
    )
    seed: int = declare(
        0, whole("Seed", "fixes the random start, the order and the test split", 0, MAX_SEED)
    )
    tie: str = declare(
        "one",
        choice(
            "When z = 0",
            "what a sum of exactly 0 means",
            {"one": "Class 1", "zero": "Class 0", "mistake": "Always a mistake"},
        ),
    )
    bias: str = declare(
        "learned",
        choice(
            "Bias",
            "whether the bias is learned, kept at its starting value, or absent",
            {"learned": "Learned", "fixed": "Fixed", "none": "None"},
        ),
    )
    notation: str = declare(
        "b",
        choice(
            "Shown as",
            "write the bias as b, or as the threshold θ = −b",
            {"b": "Bias b", "theta": "Threshold θ"},
        ),
    )
    targets: str = declare(
        "zero-one",
        choice(
            "Targets",
            "0/1; −1/+1, whose error of ±2 doubles each step; or −1/+1 with steps of η·y·x",
            {
                "zero-one": "0 and 1",
                "plus-minus": "−1 and +1, double steps",
                "plus-minus-single": "−1 and +1, steps of η·y·x",
            },
        ),
    )
    epochs: int | None = declare(
        None,
        or_words(
            whole(
                "Epoch limit",
                "stop on convergence or after this many epochs; auto stops on convergence, on a "
                f"proven cycle, or after {AUTO_EPOCHS:,}",
                1,
                MAX_EPOCHS,
            ),
            {"auto": None},
        ),
    )
    decay: bool = declare(
        False, switch("Decaying rate", "divide a delta rule's rate by 1 + (epochs done)/10")
    )
    standardise: bool = declare(
        False, switch("Standardise inputs", "give each input a mean of 0 and a spread of 1")
    )
    features: str = declare(
        "plain",
        choice(
            "Extra inputs",
            "further inputs made from the first two, or two hidden units in their place",
            {
                "plain": "None",
                "product": "x₁·x₂",
                "squares": "Squares",
                "polynomial": "Polynomial",
                "hidden": "Two hidden units",
            },
        ),
    )
    degree: int = declare(3, whole("Degree", "the degree of the polynomial", 1, MAX_DEGREE))
    hidden: tuple[Fraction, ...] = declare(
        tuple(Fraction(half, 2) for half in (2, 2, -1, 2, 2, -3)),
        numbers("Hidden units", "w1, w2 and b of the first hidden unit, then of the second", 6),
    )
    band: Fraction = declare(
        Fraction(1), positive("Band width", "the band outputs 1 when 0 ≤ z < this", MAX_WEIGHT)
    )
    test_percent: int = declare(
        0, whole("Test share, %", "the share of the points to hold out for testing", 0, 90)
    )

    @property
    def fitting(self) -> bool:
        """Whether the target is a real value rather than a class."""
        return self.task == "fit" and RULES[self.rule].continuous

    @property
    def low_target(self) -> int:
        """The number that stands for class 0; class 1 is always 1."""
        return 0 if self.targets == "zero-one" else -1

    @property
    def bias_symbol(self) -> str:
        """b or θ."""
        return "b" if self.notation == "b" else "θ"

    @property
    def bias_sign(self) -> int:
        """Multiplies b to give the number that is shown."""
        return 1 if self.notation == "b" else -1

    def in_notation(self, weights: ArrayLike) -> Floats:
        """A copy of (…, width) weights as they are shown, ending in b or in θ."""
        shown = np.array(weights, dtype=np.float64)
        shown[..., -1] *= self.bias_sign
        return shown
