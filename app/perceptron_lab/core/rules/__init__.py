"""The table of learning rules. A new rule is one new file and one row here."""

from .band import BAND
from .delta import BATCH, ONLINE
from .perceptron import PERCEPTRON
from .rule import Rule

RULES: dict[str, Rule] = {
    "perceptron": PERCEPTRON,
    "delta": ONLINE,
    "batch-delta": BATCH,
    "band": BAND,
}
