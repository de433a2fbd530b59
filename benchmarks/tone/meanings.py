"""Places each article among word vectors, which are learnt from the articles themselves."""

import numpy as np
from gensim.models import Word2Vec
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from analytics.methods.rows import Rows
from analytics.text.spelling import fold
from benchmarks.tone.corpus import Corpus

RAREST = 5  # articles, for a word to get a vector
COMMON = 3e-3  # the share of all words at which one counts half


def views(corpus: Corpus) -> list[np.ndarray]:
    """For each of two kinds of vector: the mean of each title's, beside that of its lead."""
    words, folded = np.unique(["", *map(fold, corpus.texts.words)], return_inverse=True)
    texts = corpus.texts.numbers._replace(values=folded[corpus.texts.numbers.values])
    in_title = texts.places() < corpus.title_lengths[texts.owners()]
    weights = COMMON / (COMMON + np.bincount(texts.values)[texts.values] / len(texts.values))
    parts = [
        csr_array((weights * part, texts.values, texts.offsets), (texts.size, len(words)), "f4")
        for part in (in_title, ~in_title)
    ]
    return [
        np.hstack([length * normalize(part @ vectors) for part in parts])
        for length, vectors in ((2, _by_articles(texts)), (3, _by_neighbours(texts)))
    ]


def _by_articles(texts: Rows) -> np.ndarray:
    """Factorises the positive pointwise mutual information of words that share articles."""
    held = csr_array((np.ones(len(texts.values), "f4"), (texts.owners(), texts.values))).sign()
    kept = np.flatnonzero(held.sum(axis=0) >= RAREST)
    pairs = (held[:, kept].T @ held[:, kept]).tocoo()
    totals = pairs.sum(axis=1)
    expected = totals[pairs.row] * (totals**0.75 / (totals**0.75).sum())[pairs.col]
    pairs.data = np.log(pairs.data / expected).clip(min=0)
    pairs.eliminate_zeros()
    left, scales, _ = randomized_svd(pairs.tocsr(), 200, n_iter=2, random_state=0)
    vectors = np.zeros((held.shape[1], len(scales)), "f4")
    vectors[kept] = normalize(left * scales**0.3)
    return vectors


def _by_neighbours(texts: Rows) -> np.ndarray:
    sentences = [[word for word in texts.row(n).tolist() if word] for n in range(texts.size)]
    learnt = Word2Vec(sentences, window=8, epochs=8, min_count=RAREST, sample=3e-4, workers=1).wv
    vectors = np.zeros((texts.values.max() + 1, learnt.vector_size), "f4")
    vectors[learnt.index_to_key] = normalize(learnt.vectors)
    return vectors
