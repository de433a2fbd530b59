"""Frequent connected subgraphs of word graphs.

A word labels at most one node of a graph, so a subgraph is just a connected set of edges, and
gSpan's isomorphism tests fall away. Each size is grown from the frequent subgraphs one edge
smaller. Three edges is the limit: reprints make the number of larger ones exponential.
"""

from typing import NamedTuple

import numba
import numpy as np

from analytics.methods.gowstream.graphs import number
from analytics.methods.gowstream.texts import Bags

MAX_EDGES = 3
EDGE_BITS = 21  # a subgraph's key is its edges' numbers, from 1, in descending order
EDGE_MASK = (1 << EDGE_BITS) - 1


class Level(NamedTuple):
    """The frequent subgraphs of one size."""

    held: Bags  # per text, as indices into `subgraphs`
    subgraphs: np.ndarray  # edge keys at the first level, packed edge numbers above it


def mine(edges: Bags, min_texts: int, max_edges: int) -> list[Level]:
    """The subgraphs that at least `min_texts` texts contain, by their number of edges."""
    if max_edges == 0:
        return []
    levels = [_frequent(edges, min_texts)]
    single, ends = levels[0]
    if max_edges > MAX_EDGES or (max_edges > 1 and len(ends) > EDGE_MASK):
        raise ValueError(f"Subgraphs have up to {MAX_EDGES} of {EDGE_MASK:,} frequent edges.")
    packed = np.arange(1, len(ends) + 1)
    for _ in range(1, max_edges):
        offsets, keys = _grow(levels[-1].held, packed, single, ends)
        levels.append(_frequent(Bags(offsets, keys, np.ones(len(keys), np.float32)), min_texts))
        packed = levels[-1].subgraphs
    return levels


def _frequent(candidates: Bags, min_texts: int) -> Level:
    ids, distinct = number(candidates.keys)
    frequent = np.bincount(ids) >= min_texts
    return Level(candidates._replace(keys=ids).only(frequent), distinct[frequent])


@numba.njit(cache=True, nogil=True)
def _grow(
    smaller: Bags, packed: np.ndarray, single: Bags, ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Per text, each of its subgraphs with each further edge that touches it."""
    offsets = np.zeros_like(smaller.offsets)
    grown = [0 for _ in range(0)]  # empty, and typed for numba
    for text in range(len(offsets) - 1):
        start = len(grown)
        for subgraph in smaller.keys[smaller.offsets[text] : smaller.offsets[text + 1]]:
            for edge in single.keys[single.offsets[text] : single.offsets[text + 1]]:
                if _extends(packed[subgraph], edge + 1, ends):
                    grown.append(_with_edge(packed[subgraph], edge + 1))
        if len(grown) > start:
            distinct = number(np.array(grown[start:]))[1]
            del grown[start + len(distinct) :]
            for place, key in enumerate(distinct):
                grown[start + place] = key
        offsets[text + 1] = len(grown)
    return offsets, np.array(grown)


@numba.njit(cache=True, nogil=True)
def _extends(subgraph: int, edge: int, ends: np.ndarray) -> bool:
    a, b = ends[edge - 1] >> 32, ends[edge - 1] & 0xFFFFFFFF
    touches = False
    while subgraph:
        member = subgraph & EDGE_MASK
        if member == edge:
            return False
        c, d = ends[member - 1] >> 32, ends[member - 1] & 0xFFFFFFFF
        touches |= (a == c) | (a == d) | (b == c) | (b == d)
        subgraph >>= EDGE_BITS
    return touches


@numba.njit(cache=True, nogil=True)
def _with_edge(subgraph: int, edge: int) -> int:
    shift = 0
    while 0 < (subgraph >> shift) & EDGE_MASK < edge:
        shift += EDGE_BITS
    lower = subgraph & ((1 << shift) - 1)
    return ((subgraph >> shift) << EDGE_BITS | edge) << shift | lower
