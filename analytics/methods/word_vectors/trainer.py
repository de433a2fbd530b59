"""Skip-gram with a hierarchical softmax, step for step as word2vec trains it.

A word is a path through a Huffman tree. Each word near it learns to predict that path's turns.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from analytics.methods.rows import Rows

WINDOW = 5
SURE = 6  # a turn whose log-odds are beyond this teaches nothing
CHANCES = (1 / (1 + np.exp(-np.linspace(-SURE, SURE, 1001)))).astype(np.float32)


class Tree(NamedTuple):
    """For each word, the inner nodes from the root down and the turn at each."""

    nodes: np.ndarray
    turns: np.ndarray
    depths: np.ndarray


class Learner(NamedTuple):
    vectors: np.ndarray
    pace: np.ndarray  # each word's factor on the rate
    weights: np.ndarray  # of the inner nodes
    tree: Tree


def tree_of(counts: np.ndarray) -> Tree:
    counts = counts.astype(np.int64)
    return Tree(*_paths(*_huffman(counts, np.argsort(counts, kind="stable"))))


def read(learner: Learner, texts: Rows, rates: np.ndarray, random: np.random.Generator) -> None:
    """Learns in place from one pass over the texts, each at its own rate."""
    reaches = random.integers(1, WINDOW + 1, len(texts.values), np.int8)
    _read(learner, texts.offsets, texts.values, reaches, rates.astype(np.float32))


@njit(cache=True, nogil=True, fastmath=True)
def _read(
    learner: Learner, offsets: np.ndarray, words: np.ndarray, reaches: np.ndarray, rates: np.ndarray
) -> None:
    vectors, pace, weights, (nodes, turns, depths) = learner
    size = vectors.shape[1]
    errors, change = np.empty(nodes.shape[1], np.float32), np.empty(size, np.float32)
    for text in range(len(rates)):
        first, end = offsets[text], offsets[text + 1]
        for place in range(first, end):
            word, reach = words[place], reaches[place]
            for near in range(max(first, place - reach), min(end, place + reach + 1)):
                if near == place:
                    continue
                other = words[near]
                for step in range(depths[word]):
                    node, odds = nodes[word, step], np.float32(0)
                    for k in range(size):
                        odds += vectors[other, k] * weights[node, k]
                    errors[step] = rates[text] * _error(odds, turns[word, step])
                change[:] = 0
                for step in range(depths[word]):
                    node, error = nodes[word, step], errors[step]
                    for k in range(size):
                        change[k] += error * weights[node, k]
                        weights[node, k] += error * vectors[other, k]
                share = pace[other]
                for k in range(size):
                    vectors[other, k] += share * change[k]


@njit(cache=True, nogil=True, fastmath=True)
def _error(odds: np.float32, turn: int) -> np.float32:
    if abs(odds) >= SURE:
        return np.float32(0)
    return np.float32(turn == 0) - CHANCES[int((odds + SURE) * ((len(CHANCES) - 1) / (2 * SURE)))]


@njit(cache=True, nogil=True)
def _huffman(counts: np.ndarray, ascending: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each node's parent and side. Inner nodes follow the words, and are made in order of count."""
    words = len(counts)
    count = np.append(counts, np.zeros(words - 1, np.int64))
    parent, side = np.zeros(len(count), np.int64), np.zeros(len(count), np.uint8)
    leaf, inner = 0, words
    for new in range(words, len(count)):
        for turn in range(2):
            if leaf < words and (inner == new or count[ascending[leaf]] <= count[inner]):
                child, leaf = ascending[leaf], leaf + 1
            else:
                child, inner = inner, inner + 1
            parent[child], side[child] = new, turn
            count[new] += count[child]
    return parent, side


@njit(cache=True, nogil=True)
def _paths(parent: np.ndarray, side: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    words = (len(parent) + 1) // 2
    depth = np.zeros(len(parent), np.int64)
    for node in range(len(parent) - 2, -1, -1):
        depth[node] = depth[parent[node]] + 1
    shape = words, depth.max()
    points, codes = np.zeros(shape, np.uint32), np.zeros(shape, np.uint8)
    for word in range(words):
        node = word
        for step in range(depth[word] - 1, -1, -1):
            points[word, step], codes[word, step] = parent[node] - words, side[node]
            node = parent[node]
    return points, codes, depth[:words]
