"""How well a title stands for its story: it says what the story's other titles say."""

import numpy as np

from analytics.methods.ids import distinct, repeats
from analytics.methods.rows import Rows

# Counted as further, unrelated titles, so that a pair does not look more agreed than a crowd.
DOUBT = 2
# Counted as further words, so that neither a bare label nor a long title wins by its length.
PADDING = 5


def centrality(titles: Rows, stories: np.ndarray) -> np.ndarray:
    """Over a title's distinct words, the mean of √(share of the story's other titles × idf)."""
    held = distinct(titles.owners().astype(np.int64) << 32 | titles.values)
    owners, words = held >> 32, held & 0xFFFFFFFF
    idf = np.log((titles.size + 1) / np.bincount(words)[words])
    others = repeats(stories[owners].astype(np.int64) << 32 | words) - 1
    shares = others / (repeats(stories)[owners] - 1 + DOUBT)
    sums = np.bincount(owners, np.sqrt(shares * idf), titles.size)
    return sums / (np.bincount(owners, minlength=titles.size) + PADDING)
