"""The model of the default categories that ships with Trendsite.

It covers every subject of everyday news, so unlike an installation's own classifier it can trust
its probabilities. `python -m benchmarks.starter.train` writes its file.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from analytics.methods.categories.features import Counts, Space, Texts

FILE = Path(__file__).with_name("starter.npz")
LEAST_PROBABILITY = 0.4  # for a guess
STEPS = 31  # on either side of zero, to which the file rounds the weights


class Starter(NamedTuple):
    names: list[str]
    space: Space
    weights: np.ndarray  # a row a feature and a column a name

    def probabilities(self, counts: Counts) -> np.ndarray:
        return softmax(self.space.vectors(counts) @ self.weights, axis=1)

    def deciding_words(self, text: Texts, which: int) -> list[str]:
        return self.space.deciding_words(text, self.weights[:, which] - self.weights.mean(axis=1))

    def save(self, path: Path) -> None:
        step = np.abs(self.weights).max() / STEPS
        np.savez_compressed(
            path,
            names=self.names,
            gaps=np.diff(self.space.slots, prepend=0).astype(np.int32),
            idf=self.space.idf.astype(np.float16),
            weights=np.round(self.weights / step).astype(np.int8),
            step=np.float32(step),
        )


@cache
def shipped() -> Starter:
    with np.load(FILE, allow_pickle=False) as file:
        space = Space(file["gaps"].cumsum(dtype=np.int32), file["idf"].astype(np.float32))
        return Starter(file["names"].tolist(), space, file["weights"] * file["step"])
