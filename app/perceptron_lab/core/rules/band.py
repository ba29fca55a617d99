"""No learning at all: a unit with two thresholds, whose weights are set by hand."""

from .rule import Rule
from .units import BandUnit

BAND = Rule(name="band", title="Band", unit=BandUnit, error=lambda z, output, target: 0, summary="")
