"""How alike articles are to one of them, by keywords and by themes."""

import numpy as np

from analytics.methods.rows import Rows


def keyword_likeness(keywords: Rows, wanted: np.ndarray) -> np.ndarray:
    """The cosine of each row with `wanted`, a keyword counting for more the fewer rows hold it."""
    held = np.bincount(keywords.values, minlength=wanted.max(initial=0) + 1)
    squares = np.log((keywords.size + 2) / (held + 1)) ** 2
    sought = np.zeros(len(held))
    sought[wanted] = squares[wanted]
    owners = keywords.owners()
    shared = np.bincount(owners, sought[keywords.values], keywords.size)
    lengths = np.bincount(owners, squares[keywords.values], keywords.size)
    return shared / np.sqrt(lengths * sought.sum() + 1e-9)


def mixture_likeness(mixtures: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The part of its mixture that each row has in common with `wanted`."""
    return np.minimum(mixtures, wanted).sum(axis=1)
