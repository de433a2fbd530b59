"""Articles as sparse rows whose columns are keyword ids."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from analytics.methods.rows import Rows

WIDTH = 2**31 - 1  # room for every id, so that the rows of any two slices line up
TINY = 1e-12
FAINT_WEIGHT = 0.4
POOLING_DISCOUNT = 0.25


def as_matrix(keywords: Rows, weights: np.ndarray) -> csr_array:
    arrays = weights.astype(np.float32), keywords.values, keywords.offsets
    return csr_array(arrays, shape=(keywords.size, WIDTH), copy=True)


def weigh(held: Rows, counts: np.ndarray, faint: Sequence[int] = ()) -> csr_array:
    """Unit TF-IDF rows, without the keywords that only one article holds.

    The `faint` keywords count for less.
    """
    _, keyword, holders = np.unique(held.values, return_inverse=True, return_counts=True)
    idf = np.log(1 + held.size / holders) * (holders > 1)
    weights = (1 + np.log(counts.astype(np.float32))) * idf[keyword]
    weights[np.isin(held.values, faint)] *= FAINT_WEIGHT
    lengths = np.sqrt(np.bincount(held.owners(), weights**2, held.size))
    matrix = as_matrix(held, weights / (lengths[held.owners()] + TINY))
    matrix.eliminate_zeros()
    return matrix


def pool(articles: csr_array, groups: np.ndarray) -> csr_array:
    """One row for each group, numbered from 0. A group of n counts for less than n articles."""
    columns, (own,) = narrow(articles)
    sizes = np.bincount(groups)
    weights = (sizes[groups] ** -POOLING_DISCOUNT).astype(np.float32)
    members = csr_array((weights, (groups, np.arange(len(groups)))), (len(sizes), len(groups)))
    return _on_columns(members @ own, columns)


def narrow(*matrices: csr_array) -> tuple[np.ndarray, list[csr_array]]:
    """The columns in use in any of the matrices, and the matrices with only those."""
    whole = csr_array(vstack(matrices, format="csr"))
    used, columns = np.unique(whole.indices, return_inverse=True)
    whole = csr_array((whole.data, columns, whole.indptr), shape=(whole.shape[0], len(used)))
    ends = np.cumsum([matrix.shape[0] for matrix in matrices])
    return used, [whole[end - m.shape[0] : end] for m, end in zip(matrices, ends, strict=True)]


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


def unit(dense: np.ndarray) -> np.ndarray:
    return dense / (length(dense)[..., None] + TINY)


def cosines(first: csr_array, second: csr_array) -> np.ndarray:
    _, (one, other) = narrow(first, second)
    lengths = [np.sqrt((matrix * matrix).sum(axis=1)) for matrix in (one, other)]
    return (one @ other.T).toarray() / (np.outer(*lengths) + TINY)


def _on_columns(matrix: csr_array, columns: np.ndarray) -> csr_array:
    arrays = matrix.data, columns[matrix.indices], matrix.indptr
    return csr_array(arrays, shape=(matrix.shape[0], WIDTH))
