"""A text's graph: a node for each distinct word, and an edge between neighbours."""

import zlib

import numba
import numpy as np

from analytics.methods.gowstream.texts import Bags, Texts
from analytics.methods.rows import Rows

BREAK = 0  # no edge crosses it


def word_key(word: str) -> int:
    """A word's hash, so that texts of different days or machines need no shared dictionary."""
    return zlib.crc32(word.encode(errors="replace")) >> 1 or 1


def word_graphs(tokens: Rows, weights: np.ndarray, is_name: np.ndarray) -> Texts:
    """Builds the graphs from word keys and breaks. Each occurrence counts as much as its weight."""
    keys, owners = tokens.values.astype(np.int64), tokens.owners()
    previous = np.where(tokens.places() == 0, BREAK, np.roll(keys, 1))
    is_word = keys != BREAK
    is_edge = is_word & (previous != BREAK) & (previous != keys)
    edges = np.minimum(previous, keys) << 32 | np.maximum(previous, keys)
    edge_weights = np.sqrt(np.roll(weights, 1) * weights)

    named = np.flatnonzero(np.column_stack([is_word & is_name, is_edge & is_name]))
    names = np.column_stack([keys, edges]).ravel()[named]
    return Texts(
        bags(tokens.size, owners[is_word], keys[is_word], weights[is_word]),
        bags(tokens.size, owners[is_edge], edges[is_edge], edge_weights[is_edge]),
        bags(tokens.size, owners[named // 2], names, np.ones(len(names))),
        bags(tokens.size, owners[:0], keys[:0], weights[:0]),
    )


def bags(size: int, owners: np.ndarray, keys: np.ndarray, weights: np.ndarray) -> Bags:
    """Sum the weights of each key in each text. `owners` ascend."""
    ids, distinct = number(keys)
    entry, entries = number(owners.astype(np.int64) << 32 | ids)
    return Bags(
        np.searchsorted(entries >> 32, np.arange(size + 1)),
        distinct[entries & 0xFFFFFFFF],
        np.bincount(entry, weights, len(entries)).astype(np.float32),
    )


@numba.njit(cache=True, nogil=True)
def number(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each key's number, by first appearance, and the distinct keys: `np.unique` without a sort."""
    bits = int(np.log2(len(keys) + 1)) + 2
    table = np.full(1 << bits, -1, np.int32)
    ids, distinct, found = np.empty_like(keys), np.empty_like(keys), 0
    for place, key in enumerate(keys):
        slot = np.int64(np.uint64(key) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - bits))
        while table[slot] >= 0 and distinct[table[slot]] != key:
            slot = (slot + 1) & (len(table) - 1)
        if table[slot] < 0:
            table[slot], distinct[found] = found, key
            found += 1
        ids[place] = table[slot]
    return ids, distinct[:found]
