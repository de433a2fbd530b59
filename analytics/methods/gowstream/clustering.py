"""One step of the stream: place a batch of texts among those that are remembered.

The only state is the earlier texts' labels. Counts are rebuilt from them for each batch, so a
text is forgotten by leaving it out of the window.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analytics.methods.gowstream import merging, mixture
from analytics.methods.gowstream.postings import UNASSIGNED, index
from analytics.methods.gowstream.settings import NEWS, Settings
from analytics.methods.gowstream.texts import Texts
from analytics.methods.gowstream.vectors import Features, features_of, tf_idf


class Window(NamedTuple):
    texts: Texts
    labels: np.ndarray  # a story's id, above 0; or 0 for the texts to place
    times: np.ndarray  # in days; NaN when unknown
    apart: Sequence[tuple[int, int]] = ()  # stories that must not merge


class Assignment(NamedTuple):
    labels: np.ndarray  # after the merges; new stories are -1, -2, ...
    merges: list[tuple[int, int]]  # (absorbed, surviving); the smaller id survives


def assign(window: Window, settings: Settings = NEWS, seed: int = 0) -> Assignment:
    if not window.texts.size:
        return Assignment(np.empty(0, np.int64), [])
    features = features_of(window.texts, settings)
    is_new = window.labels == 0
    stories = np.unique(window.labels[~is_new])
    labels = np.where(is_new, UNASSIGNED, np.searchsorted(stories, window.labels))

    _sample(features, labels, settings, np.random.default_rng(seed))

    merges = []
    if settings.merge_above is not None:
        apart = np.array(window.apart, np.int64).reshape(-1, 2)
        apart = np.searchsorted(stories, apart[np.isin(apart, stories).all(axis=1)])
        linkage = merging.Linkage(settings.merge_above, float(settings.centring))
        vectors = tf_idf(features, settings)
        changed = np.unique(labels[is_new])
        roots = merging.merge(vectors, features.texts_with, labels, changed, apart, linkage)
        labels = roots[labels]
        survivors = stories[roots[: len(stories)]]
        merges = [(int(a), int(b)) for a, b in zip(stories, survivors, strict=False) if a != b]
    return Assignment(_story_ids(labels, stories), merges)


def _sample(
    features: Features,
    labels: np.ndarray,
    settings: Settings,
    random: np.random.Generator,
) -> None:
    """Run the mixture, changing `labels` in place."""
    batch = np.flatnonzero(labels == UNASSIGNED)
    if not settings.sweeps:
        labels[batch] = labels.max() + 1 + np.arange(len(batch))
        return
    prior, state = prior_of(features, settings), clusters_of(features, labels)
    for _ in range(settings.sweeps - 1):
        mixture.sweep(features.held, prior, state, batch, random.random(len(batch)))
    last = np.arange(len(labels)) if settings.revisit else batch
    mixture.sweep(features.held, prior, state, last, np.full(len(last), np.nan))


def prior_of(features: Features, settings: Settings) -> mixture.Prior:
    beta_sum = settings.beta * np.bincount(features.kind, minlength=2)
    shares = features.texts_with ** float(settings.spread)
    shares /= np.bincount(features.kind, shares)[features.kind]
    evidence = np.array([1.0, settings.subgraph_weight])
    return mixture.Prior(
        features.kind,
        shares * beta_sum[features.kind],
        beta_sum,
        evidence,
        float(settings.alpha),
        float(settings.size_power),
    )


def clusters_of(features: Features, labels: np.ndarray) -> mixture.Clusters:
    room = len(labels)
    held = features.held
    owners = np.repeat(labels + 1, np.diff(held.offsets))
    totals = np.bincount(2 * owners + features.kind[held.keys], held.counts, 2 * room + 2)
    return mixture.Clusters(
        labels,
        np.bincount(labels + 1, minlength=room + 1)[1:],
        totals.astype(np.float64).reshape(-1, 2)[1:],
        index(held, features.texts_with, labels),
    )


def _story_ids(labels: np.ndarray, stories: np.ndarray) -> np.ndarray:
    born = labels >= len(stories)
    ids = np.empty(len(labels), np.int64)
    ids[~born] = stories[labels[~born]]
    ids[born] = -1 - np.unique(labels[born], return_inverse=True)[1]
    return ids
