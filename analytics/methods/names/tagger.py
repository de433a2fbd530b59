"""Finds where articles name a person, an organisation or a place."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from analytics.methods.keywords import codes
from analytics.methods.names import crf, features
from analytics.methods.names.kinds import Kind
from analytics.methods.names.syllables import Look, Text

WEIGHTS = files(__package__) / "weights.npz"
STEP = 1 / 32  # weights are stored as whole numbers of this
LONGEST_NAME = 20  # syllables and marks; a longer one is a pasted table


class Spans(NamedTuple):
    """Stretches of syllables, in order."""

    start: np.ndarray
    end: np.ndarray
    kind: np.ndarray


@cache
def shipped() -> crf.Model:
    with WEIGHTS.open("rb") as file, np.load(file) as stored:
        return crf.Model(stored["weights"], stored["moves"] / np.float32(STEP))


def label(text: Text, model: crf.Model) -> np.ndarray:
    at = features.near_capitals(text)
    labels = np.zeros(len(text.syllable), np.int8)
    labels[at] = crf.best_labels(model, features.of(text, at))
    return labels


def spans(text: Text, labels: np.ndarray) -> Spans:
    """The labelled names. Other capitals come too, since the archive may know them as names."""
    look = text.facts["look"]
    start = np.flatnonzero(labels % 2)
    edges = np.flatnonzero((labels % 2 == 1) | (labels == 0))
    end = edges[edges.searchsorted(start, "right")]
    while (loose := (look[end - 1] < Look.FIGURE) & (end - start > 1)).any():
        end = end - loose
    other, other_end = codes.stretches((look >= Look.LETTER) & (labels == 0))
    telling = (other_end - other > 1) | np.isin(
        look[other], (Look.FOREIGN, Look.ACRONYM, Look.MIXED)
    )
    kind = np.append((labels[start] + 1) // 2, np.full(telling.sum(), Kind.OTHER))
    start, end = np.append(start, other[telling]), np.append(end, other_end[telling])
    order = np.argsort(start)
    order = order[((end - start <= LONGEST_NAME) & (look[start] >= Look.FIGURE))[order]]
    return Spans(start[order], end[order], kind[order])
