"""Finds near-identical texts, by the share of three-word runs that they have in common."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from analytics.methods.rows import Rows

LEAST_JACCARD = 0.8
MIX = np.uint64(0x9E3779B97F4A7C15)


def originals(words: Rows, groups: np.ndarray, times: np.ndarray) -> np.ndarray:
    """For each text, the position of its earliest copy within its group, which may be itself."""
    runs = _runs(words, groups)
    sizes = np.diff(runs.indptr)
    shared = sparse.triu(runs @ runs.T, k=1, format="coo")
    alike = shared.data >= LEAST_JACCARD * (sizes[shared.row] + sizes[shared.col] - shared.data)
    pairs = (shared.data[alike], (shared.row[alike], shared.col[alike]))
    _, family = connected_components(sparse.coo_array(pairs, shape=shared.shape), directed=False)
    by_time = np.argsort(times, kind="stable")
    _, firsts = np.unique(family[by_time], return_index=True)
    return by_time[firsts][family]


def _runs(words: Rows, groups: np.ndarray) -> sparse.csr_array:
    """Which runs each text holds. The group is part of a run, so groups share none."""
    owners = words.owners()
    starts = np.flatnonzero(owners[:-2] == owners[2:])
    codes = groups[owners[starts]].astype(np.uint64)
    for step in range(3):
        codes = codes * MIX + words.values[starts + step].astype(np.uint64)
    distinct, columns = np.unique(codes, return_inverse=True)
    held = (np.ones(len(starts), np.int32), (owners[starts], columns))
    runs = sparse.csr_array(held, shape=(words.size, len(distinct)))
    runs.data[:] = 1
    return runs
