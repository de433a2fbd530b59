"""Finds the syllables and pairs of them that many texts hold, as a search would ask for them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, product

import numpy as np

from analytics.text.search_tokens import bare, tokens

ANY_ACCENTS = "*"  # after a bare token
LONGEST = 2  # tokens


def common_phrases(texts: Sequence[str], least: int) -> Iterator[tuple[str, np.ndarray]]:
    """Each phrase that is in so many texts, with their positions in `texts`, ascending.

    >>> for phrase, where in common_phrases(["Bão số 3", "báo số 4", "số báo"], 2):
    ...     print(phrase, where)
    so_as [0 1 2]
    bao_s [1 2]
    bao_* [0 1 2]
    so_* [0 1 2]
    bao_* so_as [0 1]
    bao_* so_* [0 1]
    """
    numbers: dict[str, int] = defaultdict(count().__next__)
    parts = [np.fromiter(map(numbers.__getitem__, tokens(text)), np.int32) for text in texts]
    exact = np.concatenate([np.zeros(0, np.int32), *parts])
    owner = np.repeat(np.arange(len(texts), dtype=np.int32), list(map(len, parts)))
    loose = np.array([numbers[bare(token) + ANY_ACCENTS] for token in list(numbers)], np.int32)
    spelt, readings = list(numbers), (exact, loose[exact])
    for length in range(1, LONGEST + 1):
        starts = np.flatnonzero(owner[: len(owner) - length + 1] == owner[length - 1 :])
        shape = (len(spelt),) * length
        for chosen in product(readings, repeat=length) if len(starts) else ():
            codes = np.ravel_multi_index([one[starts + n] for n, one in enumerate(chosen)], shape)
            for code, where in _common(codes, owner[starts], len(texts), least):
                yield " ".join(spelt[n] for n in np.unravel_index(code, shape)), where


def _common(
    codes: np.ndarray, owners: np.ndarray, size: int, least: int
) -> Iterator[tuple[int, np.ndarray]]:
    """Each code that so many owners have, with those owners."""
    keys = np.sort(codes * size + owners)
    codes, owners = np.divmod(keys[np.diff(keys, prepend=-1) > 0], size)
    edges = np.append(np.flatnonzero(np.diff(codes, prepend=-1)), len(codes))
    for n in np.flatnonzero(np.diff(edges) >= least):
        yield codes[edges[n]], owners[edges[n] : edges[n + 1]]
