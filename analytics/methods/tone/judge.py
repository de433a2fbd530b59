"""Guesses tone and promotion from a title and a lead, by maximum entropy.

`python -m benchmarks.tone.train` writes the model that ships.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from analytics.methods.categories.features import Counts, Space
from analytics.methods.tone.scale import BAD

FILE = Path(__file__).with_name("judge.npz")
PROMOTION = 3  # its column of log-odds follows those of bad, neutral and good
STEPS = 63  # on either side of zero, to which the file rounds the weights


class Guesses(NamedTuple):
    tone: np.ndarray
    badness: np.ndarray  # the probability that the tone is bad
    promotion: np.ndarray


class Judge(NamedTuple):
    space: Space
    weights: np.ndarray  # a row a feature
    constants: np.ndarray

    def guess(self, counts: Counts) -> Guesses:
        scores = self.space.vectors(counts) @ self.weights + self.constants
        tones = softmax(scores[:, :PROMOTION], axis=1)
        return Guesses(tones.argmax(axis=1) + BAD, tones[:, 0], scores[:, PROMOTION] > 0)

    def save(self, path: Path) -> None:
        step = np.abs(self.weights).max(axis=0) / STEPS
        np.savez_compressed(
            path,
            gaps=np.diff(self.space.slots, prepend=0).astype(np.int32),
            idf=self.space.idf.astype(np.float16),
            weights=np.round(self.weights / step).astype(np.int8),
            step=step.astype(np.float32),
            constants=self.constants.astype(np.float32),
        )


@cache
def shipped() -> Judge:
    with np.load(FILE, allow_pickle=False) as file:
        space = Space(file["gaps"].cumsum(dtype=np.int32), file["idf"].astype(np.float32))
        return Judge(space, file["weights"] * file["step"], file["constants"])
