"""A small neural network that turns a pair's evidence into the chance that it is one event."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

SHIPPED = Path(__file__).with_name("scorer.npz")
AT_ONCE = 1000  # pairs, so that their units stay in the processor's cache


class Scorer(NamedTuple):
    hidden: np.ndarray  # measures by units
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray

    def chances(self, evidence: np.ndarray) -> np.ndarray:
        scores = [
            np.maximum(rows @ self.hidden + self.hidden_bias, 0) @ self.output
            for rows in np.array_split(evidence, len(evidence) // AT_ONCE + 1)
        ]
        return expit(np.concatenate(scores) + self.output_bias)


@cache
def shipped() -> Scorer:
    with np.load(SHIPPED) as arrays:
        return Scorer(**arrays)
