"""LDA as a model that lasts: columns keep their meaning while words and themes are added.

New themes come from scouts: small models fitted from nothing, whose topics join if they are
coherent and unlike every theme so far.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from analytics.methods.rows import Rows
from analytics.methods.themes import coherence, lda

LEAST_ARTICLES = 5  # that hold a keyword, for it to be learned
MOST_SHARE = 0.3
MOST_KEYWORDS = 50_000
USUAL_THEMES = 80
MOST_THEMES = 150
MEMORY = 400_000  # articles; beyond these, the old count for less and less
SCOUTS = 2
# A scout's topic joins if its likeness to the nearest theme is below:
DISTINCT = 0.5  # while there are fewer themes than are wanted
UNUSUAL = 0.4  # otherwise, if it is coherent and LARGE
NOVEL = 0.25  # otherwise, if it is coherent
COHERENT = 0.15  # NPMI
LARGE = 0.03  # of the scout's articles
LEAST_MEMBERS = 20


@dataclass(frozen=True)
class Model:
    articles: int  # how many it has read
    tally: np.ndarray  # by keyword id: how many of them hold it
    keywords: np.ndarray  # ascending ids, one for each row of `weights`
    weights: np.ndarray  # keywords × themes

    @property
    def size(self) -> int:
        return self.weights.shape[1]

    @cached_property
    def beta(self) -> np.ndarray:
        return lda.as_beta(self.weights)

    @cached_property
    def rarity(self) -> np.ndarray:
        """Each keyword's idf, scaled so that the average mention counts 1."""
        held = self.tally[self.keywords]
        idf = np.log(self.articles / held)
        return (idf * held.sum() / (held @ idf)).astype(np.float32)

    def documents(self, texts: Rows) -> csr_array:
        """Rows of keyword ids, as weighted counts of those that the model knows.

        With plain counts, a common word such as "thủ tướng" ties unrelated subjects into one theme.
        """
        counts = word_counts(texts, len(self.tally))[:, self.keywords]
        counts.data = (1 + np.log(counts.data)) * self.rarity[counts.indices]
        return counts

    def mixtures(self, texts: Rows) -> np.ndarray:
        """Texts × themes. A text without a known keyword gets zeros."""
        documents = self.documents(texts)
        return lda.mixtures(documents, self.beta).theta * (np.diff(documents.indptr) > 0)[:, None]

    def leading_keywords(self, n: int) -> np.ndarray:
        return self.keywords[_leading(self.weights, n)]


def empty() -> Model:
    return Model(0, np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros((0, 0), np.float32))


def learn(model: Model, sample: Rows, usable: np.ndarray, seed: int) -> Model:
    """The model after going through a sample of the whole archive, several times."""
    fresh = _reading(replace(model, articles=0, tally=model.tally * 0), sample, usable)
    if len(fresh.keywords) < 2:
        return model
    documents = fresh.documents(sample)
    wanted = _supported(sample.size)
    # More topics than will be kept, so that a small subject need not share one with another.
    topics = np.hstack([lda.fit(documents, wanted * 3 // 2, seed=seed + n) for n in range(SCOUTS)])
    weights = _joined(fresh.weights, topics, documents, wanted)
    if not weights.size:
        return model
    return replace(fresh, weights=lda.learn(weights, documents, seed=seed))


def update(model: Model, new: Rows, recent: Rows, usable: np.ndarray, seed: int) -> Model:
    """The model after also reading `new`. A subject of `recent` that has no theme gets one."""
    model = _reading(model, new, usable)
    weights, documents = model.weights, model.documents(recent)
    if len(used := np.unique(documents.indices)) > 1:
        topics = np.zeros((len(weights), _supported(recent.size)), np.float32)
        topics[used] = lda.fit(documents[:, used], topics.shape[1], seed=seed)
        weights = _joined(weights, topics, documents, wanted=0)
    # The Online learner's step with ρ = S/D, in which every article counts the same.
    kept = np.float32(np.exp(-new.size / MEMORY) if model.articles > MEMORY else 1)
    return replace(
        model, weights=kept * weights + lda.count(model.documents(new), weights, seed=seed)
    )


def _supported(articles: int) -> int:
    return int(np.clip(np.sqrt(articles) / 3, 2, USUAL_THEMES))


def word_counts(texts: Rows, least_width: int = 0) -> csr_array:
    shape = texts.size, max(least_width, texts.values.max(initial=0) + 1)
    ones = np.ones(len(texts.values), np.float32)
    counts = csr_array((ones, texts.values, texts.offsets), shape, copy=True)
    counts.sum_duplicates()
    return counts


def _reading(model: Model, texts: Rows, usable: np.ndarray) -> Model:
    """The model with these texts tallied, and a row for every keyword that now deserves one."""
    counts = word_counts(texts, len(model.tally))
    tally = np.bincount(counts.indices, minlength=counts.shape[1]).astype(np.int32)
    tally[: len(model.tally)] += model.tally
    articles = model.articles + texts.size
    fit = np.flatnonzero((tally >= LEAST_ARTICLES) & (tally <= MOST_SHARE * articles))
    fit = fit[np.isin(fit, usable)]
    keywords = np.sort(fit[np.argsort(-tally[fit], kind="stable")][:MOST_KEYWORDS])
    weights = np.zeros((len(keywords), model.size), np.float32)
    _, here, there = np.intersect1d(keywords, model.keywords, return_indices=True)
    weights[here] = model.weights[there]
    return Model(articles, tally, keywords.astype(np.int32), weights)


def _joined(
    weights: np.ndarray, topics: np.ndarray, documents: csr_array, wanted: int
) -> np.ndarray:
    """The themes, and after them the topics that earn a place, the most coherent first."""
    known = weights.shape[1]
    everything = np.hstack([weights, topics])
    shapes = np.sqrt(everything / (everything.sum(axis=0) + np.float32(1e-9)))
    likeness = shapes.T @ shapes  # Bhattacharyya's coefficient
    scores = coherence.npmi(documents, _leading(topics, 10))
    shares = topics.sum(axis=0) / documents.sum()
    chosen = list(range(known))
    for topic in np.argsort(-scores, kind="stable"):
        if len(chosen) < wanted:
            bar = DISTINCT
        elif len(chosen) < MOST_THEMES and scores[topic] >= COHERENT:
            bar = UNUSUAL if shares[topic] >= LARGE else NOVEL
        else:
            break
        nearest = likeness[known + topic, chosen].max(initial=0)
        if nearest < bar and shares[topic] * documents.shape[0] >= LEAST_MEMBERS:
            chosen.append(known + topic)
    return np.ascontiguousarray(everything[:, chosen])


def _leading(weights: np.ndarray, n: int) -> np.ndarray:
    """Each theme's n first words: frequent in the theme, and more so than in the others."""
    own = weights / (weights.sum(axis=1, keepdims=True) + np.float32(1e-9))
    return coherence.leading(weights * np.sqrt(own), n)
