"""Articles as sparse rows whose columns are keyword ids."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from analytics.methods.rows import Rows

WIDTH = 2**31 - 1  # room for every id, so that the rows of any two slices line up
TINY = 1e-12
IDF_POWER = 1.5  # above 1, so that everyday words do not make a topic
REPEAT_WEIGHT = 0.5
FAINT_WEIGHT = 0.4
POOLING_DISCOUNT = 0.25
COMPARED_WITH, AT_ONCE = 3000, 500  # rows
FIRST_CATEGORY = 2**31 - 2**24  # the columns from here on are categories
CATEGORY_WEIGHT = 0.2


def as_matrix(keywords: Rows, weights: np.ndarray) -> csr_array:
    arrays = weights.astype(np.float32), keywords.values, keywords.offsets
    return csr_array(arrays, shape=(keywords.size, WIDTH), copy=True)


def weigh(held: Rows, counts: np.ndarray, faint: Sequence[int] = ()) -> csr_array:
    """Unit TF-IDF rows. A keyword counts only as far as other articles share it.

    The `faint` keywords count for less.
    """
    _, keyword, holders = np.unique(held.values, return_inverse=True, return_counts=True)
    idf = np.log((held.size + 1) / holders) ** IDF_POWER * (holders - 1) / holders
    weights = (1 + REPEAT_WEIGHT * np.log(counts.astype(np.float32))) * idf[keyword]
    weights[np.isin(held.values, faint)] *= FAINT_WEIGHT
    lengths = np.sqrt(np.bincount(held.owners(), weights**2, held.size))
    matrix = as_matrix(held, weights / (lengths[held.owners()] + TINY))
    matrix.eliminate_zeros()
    return matrix


def with_categories(articles: csr_array, categories: np.ndarray) -> csr_array:
    """Adds each article's category, if it is not 0, as one more keyword."""
    known = categories > 0
    weights, starts = np.full(known.sum(), CATEGORY_WEIGHT, np.float32), np.r_[0, known.cumsum()]
    added = csr_array((weights, FIRST_CATEGORY + categories[known], starts), articles.shape)
    columns, (own, added) = narrow(articles, added)
    return _on_columns(own + added, columns)


def pool(articles: csr_array, groups: np.ndarray) -> csr_array:
    """One row for each group, numbered from 0. A group of n counts for less than n articles."""
    columns, (own,) = narrow(articles)
    sizes = np.bincount(groups)
    weights = (sizes[groups] ** -POOLING_DISCOUNT).astype(np.float32)
    members = csr_array((weights, (groups, np.arange(len(groups)))), (len(sizes), len(groups)))
    return _on_columns(members @ own, columns)


def crowding(articles: csr_array) -> np.ndarray:
    """Each row's sum of squared cosines with all rows: about how often the same thing is said.

    Needs a narrow matrix. A large one is compared with a sample of itself.
    """
    count = articles.shape[0]
    units, step = scaled(articles, 1 / (sizes(articles) + TINY)), count // COMPARED_WITH + 1
    sample = csr_array(units[::step].T)
    parts = [
        (units[n : n + AT_ONCE] @ sample).power(2).sum(axis=1) for n in range(0, count, AT_ONCE)
    ]
    others = np.concatenate([np.zeros(0), *parts]) - (np.arange(count) % step == 0)
    return 1 + step * np.maximum(others, 0)


def scaled(vectors: csr_array, factors: np.ndarray) -> csr_array:
    """Each row times its factor."""
    data = vectors.data * np.repeat(factors.astype(np.float32), np.diff(vectors.indptr))
    return csr_array((data, vectors.indices, vectors.indptr), vectors.shape)


def narrow(*matrices: csr_array) -> tuple[np.ndarray, list[csr_array]]:
    """The columns in use in any of the matrices, and the matrices with only those."""
    whole = csr_array(vstack(matrices, format="csr"))
    used, columns = np.unique(whole.indices, return_inverse=True)
    whole = csr_array((whole.data, columns, whole.indptr), shape=(whole.shape[0], len(used)))
    ends = np.cumsum([matrix.shape[0] for matrix in matrices])
    return used, [whole[end - m.shape[0] : end] for m, end in zip(matrices, ends, strict=True)]


def keyword_count(columns: np.ndarray) -> int:
    """How many of the columns that `narrow` gave are keywords. The categories follow them."""
    return int(columns.searchsorted(FIRST_CATEGORY))


def widen(dense: np.ndarray, columns: np.ndarray, most: int | None = None) -> csr_array:
    """Undoes `narrow`, keeping the `most` heaviest keywords of each row."""
    if most and dense.shape[1] > most:
        dense = np.where(dense >= np.sort(dense, axis=1)[:, [-most]], dense, 0)
    return _on_columns(csr_array(dense), columns)


def sums(vectors: csr_array, groups: np.ndarray, count: int) -> np.ndarray:
    """The sum of each group's rows. Needs a narrow matrix; a negative group is left out."""
    rows = np.flatnonzero(groups >= 0)
    members = np.ones(len(rows), np.float32), (groups[rows], rows)
    return (csr_array(members, shape=(count, len(groups))) @ vectors).toarray()


def length(dense: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("...i,...i", dense, dense))


def sizes(vectors: csr_array) -> np.ndarray:
    """The length of each row of a narrow matrix."""
    return np.sqrt((vectors * vectors).sum(axis=1))


def unit(dense: np.ndarray) -> np.ndarray:
    return dense / (length(dense)[..., None] + TINY)


def cosines(first: csr_array, second: csr_array) -> np.ndarray:
    """The cosines between the rows of two matrices, by their keywords alone."""
    columns, narrowed = narrow(first, second)
    one, other = (matrix[:, : keyword_count(columns)] for matrix in narrowed)
    return (one @ other.T).toarray() / (np.outer(sizes(one), sizes(other)) + TINY)


def _on_columns(matrix: csr_array, columns: np.ndarray) -> csr_array:
    arrays = matrix.data, columns[matrix.indices], matrix.indptr
    return csr_array(arrays, shape=(matrix.shape[0], WIDTH))
