"""What ranking and headlines need to know of each article."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

DAY = 86_400
Evidence = dict[str, np.ndarray]  # named measures, each with one entry a candidate


class Reports(NamedTuple):
    """One entry an article."""

    story: np.ndarray  # 0 until it is clustered
    source: np.ndarray
    day: np.ndarray
    second: np.ndarray  # since midnight; -1 when only the day is known
    appraisal: np.ndarray  # of APPRAISAL

    def take(self, positions: np.ndarray) -> "Reports":
        return Reports(*(column[positions] for column in self))

    @property
    def moment(self) -> np.ndarray:
        """Without a time, an article stands at noon."""
        return self.day * np.int64(DAY) + np.where(self.second < 0, DAY // 2, self.second)


def weigh(evidence: Evidence, weights: dict[str, float]) -> np.ndarray:
    return np.sum([weight * evidence[name] for name, weight in weights.items()], axis=0)


def weights_file(model: str) -> Path:
    return Path(__file__).with_name(f"{model}.json")


@cache
def shipped_weights(model: str) -> dict[str, float]:
    return json.loads(weights_file(model).read_text(encoding="utf-8"))
