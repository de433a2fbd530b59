"""Ranks articles for readers by their saves: likeness of words, blended with CTMP's rates."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from analytics.methods import ctmp

PROFILE_POWER = 0.7  # a word's tenth save says less than its first
LENGTH_POWER = 0.25  # the cosine alone favours articles with very few words
RANK_OFFSET = 20  # the larger, the less a first place counts


def tfidf(documents: csr_array) -> csr_array:
    """Weighs word counts by idf. A word in only one document links nothing, and gets no weight."""
    holders = np.bincount(documents.indices, minlength=documents.shape[1])
    idf = np.log(documents.shape[0] / np.maximum(holders, 1)) * (holders > 1)
    return csr_array(documents @ diags_array(idf))


def unit(vectors: csr_array, power: float = 1.0) -> csr_array:
    """Each row divided by this power of its length."""
    lengths = np.sqrt(vectors.power(2).sum(1))
    return csr_array(diags_array(np.maximum(lengths, 1e-9) ** -power) @ vectors)


def likeness(saves: csr_array, vectors: csr_array) -> np.ndarray:
    """Readers × articles, like `saves`: how near each article's words are to those saved."""
    profiles = (saves @ unit(vectors)).power(PROFILE_POWER)
    return (profiles @ unit(vectors, 1 - LENGTH_POWER).T).toarray()


def rates(saves: csr_array, mu: np.ndarray) -> np.ndarray:
    """Readers × articles: how likely CTMP finds each save."""
    return ctmp.tastes(saves, mu) @ mu.T


def scores(saves: csr_array, vectors: csr_array, mu: np.ndarray) -> np.ndarray:
    """Scores readers × articles, higher being better. Likeness and rates are fused by rank."""
    saved = saves.toarray() > 0
    parts = likeness(saves, vectors), rates(saves, mu)
    return np.sum([1 / (RANK_OFFSET + _ranks(np.where(saved, -1, part))) for part in parts], axis=0)


def _ranks(values: np.ndarray) -> np.ndarray:
    """How many others in the row are as high or higher, so a large tie lifts none of its own."""
    return np.array([np.searchsorted(np.sort(row), row, side="right") - 1 for row in -values])
