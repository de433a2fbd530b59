"""One step of the stream: place a batch of texts among those that are remembered.

The only state is the earlier texts' labels. Counts are rebuilt from them for each batch, so a
text is forgotten by leaving it out of the window, and a batch costs the same on any day.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analytics.methods.gowstream import mixture
from analytics.methods.gowstream.feature_index import UNASSIGNED, each_alone
from analytics.methods.gowstream.merging import merge
from analytics.methods.gowstream.settings import NEWS, Linkage, Settings
from analytics.methods.gowstream.texts import Texts
from analytics.methods.gowstream.vectors import Features, are_names, features_of, rise, tf_idf


class Window(NamedTuple):
    texts: Texts
    labels: np.ndarray  # a story's id, above 0; or 0 for the batch to place
    times: np.ndarray  # in days, or batches; all NaN when unknown
    curated: Sequence[int] = ()  # linking neither splits these stories nor merges two of them


class Assignment(NamedTuple):
    """An earlier text whose label differs, other than by a merge, has been split off."""

    labels: np.ndarray  # new stories are -1, -2 and so on
    merges: list[tuple[int, int]]  # (absorbed, surviving); the smaller id survives


def assign(window: Window, settings: Settings = NEWS, seed: int = 0) -> Assignment:
    batch = np.flatnonzero(window.labels == 0)
    if not len(batch):
        return Assignment(window.labels, [])
    window = window._replace(times=np.nan_to_num(window.times))
    labels = _renumbered(window.labels)
    labels[batch] = UNASSIGNED
    features = features_of(window.texts, labels, settings)

    random = np.random.default_rng(seed)
    for sweeps_left in reversed(range(settings.sweeps)):
        draws = random.random(len(batch)) if sweeps_left else None
        labels = mixture.reassign(features, labels, window.times, batch, draws, settings)
    if settings.linkage:
        labels = _link(features, labels, window, settings.linkage, settings)
    if settings.revisit:
        everything = np.arange(len(labels))
        labels = mixture.reassign(features, labels, window.times, everything, None, settings)
    return _identify(window.labels, each_alone(labels))


def _link(
    features: Features, labels: np.ndarray, window: Window, linkage: Linkage, settings: Settings
) -> np.ndarray:
    in_batch = window.labels == 0
    distance = np.abs(window.times - window.times[in_batch].mean())
    curated = np.isin(window.labels, window.curated)
    bonus = np.zeros(len(features.kind))
    if settings.burst_weight:
        # Names only: "landslide" rises in a wet week, and would join all of that week's landslides.
        risen = rise(features, recent=distance <= settings.memory / 2)
        bonus = settings.burst_weight * risen * are_names(features, window.texts)

    def merged(labels: np.ndarray, weighed_by: np.ndarray, changed: np.ndarray) -> np.ndarray:
        vectors = tf_idf(features, weighed_by, bonus, settings)
        return merge(
            vectors, _renumbered(each_alone(labels)), window.times, changed, curated, linkage
        )

    labels = merged(labels, labels, in_batch)
    if settings.relink_within is not None:
        # Two texts may have merged only because their true companions had not yet arrived. So
        # the stories that the batch touched are taken apart, and linked again on what is known now.
        loose = np.isin(labels, labels[in_batch]) & (distance <= settings.relink_within) & ~curated
        labels = merged(np.where(loose, UNASSIGNED, labels), labels, loose)
    return labels


def _identify(stories: np.ndarray, clusters: np.ndarray) -> Assignment:
    """A story's id goes to the cluster with most of its texts; on a tie, with the first of them."""
    earlier = stories != 0
    ids, numbers = np.unique(stories[earlier], return_inverse=True)
    room = clusters.max() + 1
    pairs, first, shared = np.unique(
        numbers * room + clusters[earlier], return_index=True, return_counts=True
    )
    best_first = np.lexsort((first, -shared, pairs // room))
    homes = pairs[best_first[np.searchsorted(pairs // room, np.arange(len(ids)))]] % room

    names = np.zeros(room, np.int64)
    named, oldest = np.unique(homes, return_index=True)
    names[named] = ids[oldest]
    born = np.unique(clusters[names[clusters] == 0])
    names[born] = -1 - np.arange(len(born))
    absorbed = names[homes] != ids
    merges = zip(ids[absorbed].tolist(), names[homes[absorbed]].tolist(), strict=True)
    return Assignment(names[clusters], list(merges))


def _renumbered(labels: np.ndarray) -> np.ndarray:
    return np.unique(labels, return_inverse=True)[1]
