"""Which wholes (groups of stories) a part (a story or a smaller group) is worth comparing with."""

from typing import NamedTuple

import numpy as np
from numba import njit
from scipy import sparse

from analytics.methods.rows import Rows
from analytics.methods.storylines.profiles import Profiles, Vocabulary, places_of

CANDIDATES = 3
LEAST_COSINE = 0.1
TELLING_BURST = 0.3
TINY = 1e-6


class Pairs(NamedTuple):
    part: np.ndarray
    whole: np.ndarray
    inside: np.ndarray  # the part is in the whole now


def candidates(
    parts: Profiles, asked: np.ndarray, home: np.ndarray, wholes: Profiles, words: Vocabulary
) -> Pairs:
    """For each part that is asked about, the larger wholes most like it. `home` is its own."""
    telling = np.where(words.burst > TELLING_BURST, words.burst, 0)
    left = _unit(parts.holders[asked], telling, least=1)
    right = _unit(wholes.holders, telling, least=2).T.tocsr()
    nearest = _nearest(
        places_of(left), left.data, parts.size[asked], home[asked].astype(np.int64),
        places_of(right), right.data, wholes.size,
    )  # fmt: skip
    row, rank = np.nonzero(nearest >= 0)
    part, whole = asked[row], nearest[row, rank]
    return Pairs(part, whole, home[part] == whole)


def _unit(holders: sparse.csr_array, weights: np.ndarray, least: int) -> sparse.csr_array:
    values = holders.data * weights[holders.indices]
    lengths = np.sqrt(np.add.reduceat(values**2, holders.indptr[:-1])) + TINY
    values *= (holders.data >= least) / np.repeat(lengths, np.diff(holders.indptr))
    unit = sparse.csr_array((values, holders.indices, holders.indptr), holders.shape, copy=True)
    unit.eliminate_zeros()
    return unit


@njit(cache=True, nogil=True)
def _nearest(
    keywords: Rows,
    values: np.ndarray,
    size: np.ndarray,
    home: np.ndarray,
    holders: Rows,
    holders_values: np.ndarray,
    whole_size: np.ndarray,
) -> np.ndarray:
    """For each part, the best wholes in order, and then its own if that is close too. Else -1."""
    nearest = np.full((len(size), CANDIDATES + 1), -1)
    cosine, best = np.zeros(len(whole_size)), np.zeros(CANDIDATES + 1)
    met = np.zeros(len(whole_size) + 1, np.int64)
    for part in range(len(size)):
        count = 0
        for entry in range(keywords.offsets[part], keywords.offsets[part + 1]):
            word = keywords.values[entry]
            for other in range(holders.offsets[word], holders.offsets[word + 1]):
                met[count] = whole = holders.values[other]
                count += cosine[whole] == 0
                cosine[whole] += values[entry] * holders_values[other]
        row, own = nearest[part], -1
        best[:] = 0
        for whole in met[:count]:
            value, cosine[whole] = cosine[whole], 0
            lead = whole_size[whole] - size[part]
            if value <= LEAST_COSINE or lead < 0 or (lead == 0 and whole >= home[part]):
                continue
            own = whole if whole == home[part] else own
            rank = CANDIDATES
            while rank and value > best[rank - 1]:
                best[rank], row[rank] = best[rank - 1], row[rank - 1]
                rank -= 1
            best[rank], row[rank] = value, whole
        for rank in range(CANDIDATES):
            own = -1 if row[rank] == own else own
        row[CANDIDATES] = own
    return nearest
