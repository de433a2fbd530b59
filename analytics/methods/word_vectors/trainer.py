"""gensim's Word2Vec, with its Huffman tree built by compiled code.

Every update needs a new tree, and gensim takes longer over it than over a night's articles.
"""

import numpy as np
from gensim.models import Word2Vec
from numba import njit


class Trainer(Word2Vec):
    def create_binary_tree(self) -> None:
        """For each word, the inner nodes from the root down and the turn at each."""
        counts = self.wv.expandos["count"].astype(np.int64)
        points, codes, depths = _paths(*_huffman(counts, np.argsort(counts, kind="stable")))
        for row, depth in enumerate(depths.tolist()):
            self.wv.set_vecattr(row, "code", codes[row, :depth])
            self.wv.set_vecattr(row, "point", points[row, :depth])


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
