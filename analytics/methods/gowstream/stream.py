"""A whole stream in memory, fed batch by batch through `assign`."""

import numpy as np

from analytics.methods.gowstream.clustering import Window, assign
from analytics.methods.gowstream.settings import Settings
from analytics.methods.gowstream.texts import Texts


def equal_batches(size: int, batches: int = 16) -> np.ndarray:
    return np.arange(size) * batches // max(size, 1)


def cluster_stream(
    texts: Texts, batches: np.ndarray, times: np.ndarray, settings: Settings, seed: int = 0
) -> np.ndarray:
    """Each text's story, from 1. `batches` gives each text's batch or day as a number."""
    labels, stories = np.zeros(texts.size, np.int64), 0
    memory = np.inf if settings.memory is None else settings.memory
    for batch in np.unique(batches):
        held = np.flatnonzero((batches <= batch) & (batches >= batch - memory))
        window = Window(texts.take(held), labels[held], times[held])
        result = assign(window, settings, seed)
        for absorbed, surviving in result.merges:
            labels[labels == absorbed] = surviving
        labels[held] = np.where(result.labels < 0, stories - result.labels, result.labels)
        stories = max(stories, labels[held].max())
    return labels
