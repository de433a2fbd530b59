"""One step of the stream: place a batch of texts among those that are remembered.

The only state is the earlier texts' labels. Counts are rebuilt from them for each batch, so a
text is forgotten by leaving it out of the window, and a batch costs the same on any day.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analytics.methods.gowstream import mixture
from analytics.methods.gowstream.feature_index import UNASSIGNED
from analytics.methods.gowstream.merging import merge
from analytics.methods.gowstream.parting import Reports, part
from analytics.methods.gowstream.settings import NEWS, Linkage, Settings
from analytics.methods.gowstream.texts import Bags, Texts
from analytics.methods.gowstream.vectors import Features, features_of, rise, tf_idf

MOST_RELINKED = 30  # texts: a larger story rests on enough evidence, and costs most to link again


class Window(NamedTuple):
    texts: Texts | Features  # the latter if the caller has already found them
    labels: np.ndarray  # a story's id, above 0; or 0 for the batch to place
    times: np.ndarray  # in days, or batches; all NaN when unknown
    curated: Sequence[int] = ()  # linking neither splits these stories nor merges two of them
    outlets: np.ndarray | None = None


class Assignment(NamedTuple):
    """The texts' new labels. An earlier text that changed other than by a merge was split off."""

    labels: np.ndarray  # new stories are -1, -2 and so on
    merges: list[tuple[int, int]]  # (absorbed, surviving); the smaller id survives


def assign(window: Window, settings: Settings = NEWS, seed: int = 0) -> Assignment:
    batch = np.flatnonzero(window.labels == 0)
    if not len(batch):
        return Assignment(window.labels, [])
    is_dated = not np.isnan(window.times).any()
    window = window._replace(times=np.nan_to_num(window.times))
    labels = _renumbered(window.labels)
    labels[batch] = UNASSIGNED
    texts = window.texts
    features = features_of(texts, labels, settings) if isinstance(texts, Texts) else texts

    random = np.random.default_rng(seed)
    for sweeps_left in reversed(range(settings.sweeps)):
        draws = random.random(len(batch)) if sweeps_left else None
        labels = mixture.reassign(features, labels, window.times, batch, draws, settings)
    bonus = _bonus(features, window, settings)
    if settings.linkage:
        vectors = tf_idf(features, labels, bonus, settings)
        labels = _link(features, vectors, labels, window, settings.linkage, settings)
    if settings.least_chance is not None and is_dated:
        # Here rarity is judged by texts, so that a name that is always busy counts for little.
        vectors = tf_idf(features, np.arange(len(labels)), bonus, settings)
        outlets = np.zeros(len(labels)) if window.outlets is None else window.outlets
        reports = Reports(vectors, features.is_name, features.marks, window.times, outlets)
        labels = part(reports, labels, window.labels, settings.least_chance)
    if settings.revisit:
        everything = np.arange(len(labels))
        labels = mixture.reassign(features, labels, window.times, everything, None, settings)
    return _identify(window.labels, labels)


def _distance(window: Window) -> np.ndarray:
    return np.abs(window.times - window.times[window.labels == 0].mean())


def _bonus(features: Features, window: Window, settings: Settings) -> np.ndarray | float:
    if not settings.burst_weight:
        return 0
    # Names only: "landslide" rises in a wet week, and would join all of that week's landslides.
    risen = rise(features, recent=_distance(window) <= settings.memory / 2)
    return settings.burst_weight * risen * features.is_name


def _link(
    features: Features,
    vectors: Bags,
    labels: np.ndarray,
    window: Window,
    linkage: Linkage,
    settings: Settings,
) -> np.ndarray:
    in_batch, curated = window.labels == 0, np.isin(window.labels, window.curated)
    labels = merge(vectors, _renumbered(labels), window.times, in_batch, curated, linkage)
    if settings.relink_within is None:
        return labels
    # Two texts may have merged only because their true companions had not yet arrived. So the
    # small stories that the batch touched are taken apart, and placed again on what is known now.
    sizes = np.bincount(labels)[labels]
    near = (_distance(window) <= settings.relink_within) & ~curated
    touched = np.flatnonzero(np.isin(labels, labels[in_batch]))
    loose, times = (near & (sizes <= MOST_RELINKED))[touched], window.times[touched]
    pieces = np.where(loose, UNASSIGNED, _renumbered(labels[touched]))
    pieces = mixture.reassign(
        features.take(touched), pieces, times, np.flatnonzero(loose), None, settings
    )
    labels[touched] = len(labels) + merge(
        vectors.take(touched), _renumbered(pieces), times, loose, curated[touched], linkage
    )
    return labels


def _identify(stories: np.ndarray, clusters: np.ndarray) -> Assignment:
    """Gives each story's id to the cluster with most of its texts, or on a tie with the first."""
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
