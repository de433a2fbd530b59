"""Whether a topic's first words really go together."""

import numpy as np
from scipy.sparse import csr_array


def leading(scores: np.ndarray, n: int) -> np.ndarray:
    """Topics × n: the words with each topic's highest scores, best first."""
    by_topic = -np.ascontiguousarray(scores.T)
    n = min(n, len(scores))
    best = by_topic.argpartition(n - 1)[:, :n]
    return np.take_along_axis(best, np.take_along_axis(by_topic, best, 1).argsort(), 1)


def npmi(documents: csr_array, words: np.ndarray) -> np.ndarray:
    """For each row of words, the mean over its pairs: -1 never in one document, 1 never apart."""
    held = (documents > 0).astype(np.float64).tocsc()
    pairs = np.triu_indices(words.shape[1], 1)
    means = []
    for row in words:
        chances = (held[:, row].T @ held[:, row]).toarray() / documents.shape[0]
        both, apart = chances[pairs], np.outer(chances.diagonal(), chances.diagonal())[pairs]
        with np.errstate(divide="ignore", invalid="ignore"):
            scores = np.log(both / apart) / -np.log(both)
        means.append(np.select([both == 0, both == 1], [-1, 1], scores).mean())
    return np.array(means)
