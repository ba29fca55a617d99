"""The batch delta rule: w ← w + η Σ (target − ŷ) x, once an epoch."""

from dataclasses import replace

from .delta import DELTA

BATCH_DELTA = replace(DELTA, name="batch-delta", title="Batch", batch=True)
