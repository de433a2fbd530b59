"""Pairs of keywords. "Government" and "closes" are common words, but together they are news."""

import numpy as np

from analytics.methods import rows
from analytics.methods.ids import distinct
from analytics.methods.rows import Rows
from analytics.methods.storylines import PAIRED_KEYWORDS
from analytics.methods.storylines.weights import Weights, weigh

BITS = 22
LEAST_ARTICLES = 5
LEAST_BURST = 1.4
LEAD = 0.5  # a pair must burst this much more than either of its keywords
# The places of the two keywords of an article's first pair, its second and so on.
_LATER, _EARLIER = np.tril_indices(PAIRED_KEYWORDS, -1)
_MIXER = np.uint32(2_654_435_761)


def hashes(keywords: Rows) -> Rows:
    """Each article's pairs, as numbers below 2 ** BITS that ignore the order of the two."""
    exists = keywords.lengths()[:, None] > _LATER
    first = keywords.offsets[:-1, None] + np.arange(PAIRED_KEYWORDS)
    padded = np.append(keywords.values, 0).astype(np.uint32).take(first, mode="clip")
    one, other = padded[:, _EARLIER], padded[:, _LATER]
    mixed = (np.minimum(one, other) * _MIXER ^ np.maximum(one, other)) * _MIXER
    return rows.from_lengths(exists.sum(axis=1), mixed[exists] >> (32 - BITS))


def with_bursting(
    keywords: Rows, weights: Weights, pairs: Rows, history: Rows, ages: np.ndarray
) -> tuple[Rows, Weights]:
    """Adds the bursting pairs to each article's keywords, numbered on from those.

    `keywords` are numbered as `weights`. `pairs` and `history` are `hashes` of the same articles
    and of the history, whose articles have these `ages`.
    """
    ordered = np.sort(pairs.values)
    again = LEAST_ARTICLES - 1
    common = distinct(ordered[again:][ordered[again:] == ordered[:-again]])
    number = np.zeros(2**BITS, np.int32)  # from 1; 0 stands for all the rare pairs
    number[common] = np.arange(1, len(common) + 1)
    found = weigh(history._replace(values=number[history.values]), ages, np.arange(len(common) + 1))

    held = number[pairs.values]
    entries = np.flatnonzero((held > 0) & (found.burst > LEAST_BURST)[held])
    owners = pairs.offsets.searchsorted(entries, "right") - 1
    starts, nth = keywords.offsets[owners], entries - pairs.offsets[owners]
    alone = [weights.burst[keywords.values[starts + place[nth]]] for place in (_EARLIER, _LATER)]
    leads = found.burst[held[entries]] > np.maximum(*alone) + LEAD
    # Two pairs of one article may have the same hash.
    owned = distinct((owners << 32 | held[entries])[leads])
    owners, (kept, terms) = owned >> 32, np.unique(owned & 0xFFFFFFFF, return_inverse=True)
    values = np.insert(keywords.values, keywords.offsets[owners + 1], len(weights.burst) + terms)
    lengths = keywords.lengths() + np.bincount(owners, minlength=keywords.size)
    both = (np.append(own, new[kept]) for own, new in zip(weights, found, strict=True))
    return rows.from_lengths(lengths, values), Weights(*both)
