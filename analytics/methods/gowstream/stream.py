"""A whole stream in memory, fed batch by batch through `assign`. Stories are numbered from 1."""

from dataclasses import replace

import numpy as np

from analytics.methods.gowstream.clustering import Window, assign
from analytics.methods.gowstream.graphs import number
from analytics.methods.gowstream.settings import NEWS, SHORT_TEXTS, Settings
from analytics.methods.gowstream.texts import Texts

BATCHES = 16
SMALLEST_BATCH, LARGEST_BATCH = 100, 2000


def equal_batches(size: int) -> np.ndarray:
    """Each text's batch: one of 16, unless that would make them too small or too large."""
    batches = max(min(BATCHES, size // SMALLEST_BATCH), -(-size // LARGEST_BATCH))
    return np.arange(size) * batches // max(size, 1)


def cluster_in_order(texts: Texts, settings: Settings = SHORT_TEXTS, seed: int = 0) -> np.ndarray:
    """Clusters texts whose order stands for their time."""
    batches = equal_batches(texts.size)
    settings = replace(settings, least_chance=None)  # parting needs real days
    return _by_first_text(_stream(texts, batches, batches.astype(float), settings, seed))


def cluster_news(
    texts: Texts,
    times: np.ndarray,
    settings: Settings = NEWS,
    seed: int = 0,
    outlets: np.ndarray | None = None,
) -> np.ndarray:
    """Clusters articles day by day. The undated (NaN) form a stream of their own, in no order."""
    dated, undated = np.flatnonzero(~np.isnan(times)), np.flatnonzero(np.isnan(times))
    labels = np.empty(texts.size, np.int64)
    labels[dated] = _stream(
        texts.take(dated),
        np.floor(times[dated]),
        times[dated],
        settings,
        seed,
        None if outlets is None else outlets[dated],
    )
    labels[undated] = -_stream(
        texts.take(undated),
        equal_batches(len(undated)),
        times[undated],
        replace(settings, memory=BATCHES),
        seed,
    )
    return _by_first_text(labels)


def _stream(
    texts: Texts,
    batches: np.ndarray,
    times: np.ndarray,
    settings: Settings,
    seed: int,
    outlets: np.ndarray | None = None,
) -> np.ndarray:
    order = np.argsort(batches, kind="stable")
    batches = batches[order]
    labels, last_story = np.zeros(texts.size, np.int64), 0
    merges: list[tuple[int, int]] = []
    for batch in np.unique(batches):
        first = np.searchsorted(batches, batch - settings.memory)
        held = order[first : np.searchsorted(batches, batch, "right")]
        sources = None if outlets is None else outlets[held]
        window = Window(texts.take(held), labels[held], times[held], outlets=sources)
        placed = assign(window, settings, seed)
        labels[held] = np.where(placed.labels < 0, last_story - placed.labels, placed.labels)
        last_story = max(last_story, labels[held].max())
        merges += placed.merges
    survivor = np.arange(last_story + 1)  # forgotten texts follow their story's merges too
    for absorbed, surviving in reversed(merges):
        survivor[absorbed] = survivor[surviving]
    return survivor[labels]


def _by_first_text(labels: np.ndarray) -> np.ndarray:
    return number(labels)[0] + 1
