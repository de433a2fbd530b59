"""Skip-gram (Mikolov et al. 2013), as a model that takes each article once.

An update reads only the new articles. Each keyword's learning rate falls with the share of its
occurrences that are new, so a night teaches a young keyword much and disturbs an old one little.
The hierarchical softmax's tree changes with the counts, so its weights are not kept: each update
learns them from zero, against the vectors that it inherits.
"""

from typing import NamedTuple

import numpy as np

from analytics.methods.rows import Rows
from analytics.methods.word_vectors.settings import Settings

LEAST_ARTICLES = 5
MOST_KEYWORDS = 60_000  # bounds the time of a look-up and the size of a model
MOST_EPOCHS = 6

TALLY = [("keyword", "<i4"), ("articles", "<i4"), ("occurrences", "<i8")]


class Model(NamedTuple):
    tally: np.ndarray  # every keyword seen so far, by ascending id
    keywords: np.ndarray  # those that have a vector, ascending
    vectors: np.ndarray


def empty(settings: Settings) -> Model:
    return Model(
        np.zeros(0, TALLY),
        np.zeros(0, np.int32),
        np.zeros((0, settings.dimensions), np.float32),
    )


def update(
    model: Model, texts: Rows, settings: Settings, seed: int, overall: Model | None = None
) -> Model:
    """The model after also reading `texts`. A category's model passes that of all news."""
    tally = _tallied(model.tally, texts)
    common = np.flatnonzero(tally["articles"] >= LEAST_ARTICLES)
    kept = tally[
        np.sort(common[np.argsort(-tally["articles"][common], kind="stable")][:MOST_KEYWORDS])
    ]
    random = np.random.default_rng(seed)
    size, dimensions = len(kept), settings.dimensions
    grown = Model(
        tally,
        kept["keyword"].copy(),
        (random.random((size, dimensions), np.float32) * 2 - 1) / dimensions,
    )
    epochs = round(settings.least_words / max(len(texts.values), 1))
    epochs = max(settings.epochs, min(epochs, MOST_EPOCHS))
    if overall and settings.category_epochs:
        epochs = settings.category_epochs
        _inherit(grown, overall)
    earlier = _inherit(grown, model)
    if size > 1:
        new = np.bincount(texts.values, minlength=grown.keywords[-1] + 1)[grown.keywords]
        pace = np.where(earlier, new / kept["occurrences"], 1).astype(np.float32)
        _train(grown, kept["occurrences"], pace, texts, settings, epochs, random)
    return grown


def without(model: Model, keywords: np.ndarray) -> Model:
    kept = ~np.isin(model.keywords, keywords)
    tally = model.tally[~np.isin(model.tally["keyword"], keywords)]
    return Model(tally, model.keywords[kept], model.vectors[kept])


def _tallied(tally: np.ndarray, texts: Rows) -> np.ndarray:
    size = max(tally["keyword"].max(initial=0), texts.values.max(initial=0)) + 1
    pairs = np.sort(texts.owners().astype(np.int64) * size + texts.values)
    dense = np.zeros(size, TALLY)
    dense[tally["keyword"]] = tally
    dense["keyword"] = np.arange(size)
    dense["articles"] += np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] % size, minlength=size)
    dense["occurrences"] += np.bincount(texts.values, minlength=size)
    return dense[dense["articles"] > 0]


def _inherit(heir: Model, source: Model) -> np.ndarray:
    """Copies the vectors of shared keywords, and returns which of the heir's those are."""
    shared = np.isin(heir.keywords, source.keywords)
    rows = source.keywords.searchsorted(heir.keywords[shared])
    heir.vectors[shared] = source.vectors[rows]
    return shared


def _train(
    model: Model,
    occurrences: np.ndarray,
    pace: np.ndarray,
    texts: Rows,
    settings: Settings,
    epochs: int,
    random: np.random.Generator,
) -> None:
    """Trains the model's arrays in place."""
    from analytics.methods.word_vectors import trainer

    weights = np.zeros_like(model.vectors)
    learner = trainer.Learner(model.vectors, pace, weights, trainer.tree_of(occurrences))
    shuffled = _as_rows(texts.take(random.permutation(texts.size)), model.keywords)
    rarity = (settings.sample or 1) * occurrences.sum() / occurrences
    chances = (np.sqrt(rarity) + rarity).astype(np.float32)[shuffled.values]
    progress = shuffled.offsets[:-1] / max(len(chances), 1)
    for epoch in range(epochs):
        thinned = _only(shuffled, random.random(len(chances), np.float32) < chances)
        trainer.read(learner, thinned, settings.rate * (1 - (epoch + progress) / epochs), random)


def _as_rows(texts: Rows, keywords: np.ndarray) -> Rows:
    """Each keyword replaced by its row in the model, or dropped if it has none."""
    row_of = np.full(max(keywords[-1], texts.values.max(initial=0)) + 1, -1, np.int32)
    row_of[keywords] = np.arange(len(keywords))
    found = row_of[texts.values]
    return _only(Rows(texts.offsets, found), found >= 0)


def _only(texts: Rows, kept: np.ndarray) -> Rows:
    return Rows(np.flatnonzero(kept).searchsorted(texts.offsets), texts.values[kept])
