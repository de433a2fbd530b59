"""The evidence that a part (a story or a small group) belongs to a whole (a larger group).

A part that is already in the whole is compared with the rest of it.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from analytics.methods.rows import Rows
from analytics.methods.storylines import WINDOW_DAYS
from analytics.methods.storylines.profiles import Profiles, Vocabulary, fading
from analytics.text.senses import Sense

CANDIDATES = 3
LEAST_COSINE = 0.1
TELLING_BURST = 0.3
CROWD = 8
LITTLE_OVERLAP = 0.2
FEW_PLAIN_WORDS = 0.2
WIDE_GAP = 0.7
SAME_WORDS, SAME_PLAIN_WORDS, SAME_NAMES = 0.8, 0.5, 0.5
MEASURES = 42
# Columns of the evidence.
COSINE, PLAIN_WORDS, NAMES, SPORT_GAP, SIZE, OVERLAP = 0, 1, 6, -9, -8, -5
TINY = 1e-6
AGES = np.arange(WINDOW_DAYS)
NEARNESS = np.exp(-np.abs(AGES[:, None] - AGES) / 1.5).astype(np.float32)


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
    cosines = (left @ _unit(wholes.holders, telling, least=2).T).tocoo()
    close = cosines.data > LEAST_COSINE
    part, whole, cosine = asked[cosines.row[close]], cosines.col[close], cosines.data[close]
    inside = home[part] == whole
    lead = wholes.size[whole] - parts.size[part]
    larger = (lead > 0) | ((lead == 0) & (whole < home[part]))
    order = np.flatnonzero(larger)[np.lexsort((-cosine[larger], part[larger]))]
    rank = np.arange(len(order)) - part[order].searchsorted(part[order])
    kept = order[(rank < CANDIDATES) | inside[order]]
    return Pairs(part[kept], whole[kept], inside[kept])


def _unit(holders: sparse.csr_array, weights: np.ndarray, least: int) -> sparse.csr_array:
    values = holders.data * weights[holders.indices]
    lengths = np.sqrt(np.add.reduceat(values**2, holders.indptr[:-1])) + TINY
    values *= (holders.data >= least) / np.repeat(lengths, np.diff(holders.indptr))
    unit = sparse.csr_array((values, holders.indices, holders.indptr), holders.shape, copy=True)
    unit.eliminate_zeros()
    return unit


def evidence(parts: Profiles, wholes: Profiles, pairs: Pairs, words: Vocabulary) -> np.ndarray:
    """A row of measures for each pair."""
    own_days = parts.days[pairs.part]
    other_days = wholes.days[pairs.whole] - own_days * pairs.inside[:, None]
    in_words = _in_words(parts, wholes, pairs, words, own_days, other_days)
    return np.column_stack(
        [
            *in_words,
            *_in_kind(parts, wholes, pairs, words),
            *_in_time(own_days, other_days),
            _best_rival(in_words[COSINE], pairs.part),
            parts.routine[pairs.part] / parts.size[pairs.part],
        ]
    )


def ran_apart(rows: np.ndarray) -> np.ndarray:
    """Which pairs ran at different times, and have little but names in common."""
    return (rows[:, OVERLAP] < LITTLE_OVERLAP) & (rows[:, PLAIN_WORDS] < FEW_PLAIN_WORDS)


def are_namesakes(rows: np.ndarray) -> np.ndarray:
    """Which pairs are two crowds that ran apart, or sport and other news, or two squads."""
    is_crowd = rows[:, SIZE] > np.log(CROWD - 0.5)
    return is_crowd & ran_apart(rows) | (rows[:, SPORT_GAP] > WIDE_GAP)


def are_twins(rows: np.ndarray) -> np.ndarray:
    """Which pairs are two crowds with the same bursting words, plain words and names.

    Two floods are told in the same words, and only their places differ.
    """
    is_alike = (rows[:, COSINE] > SAME_WORDS) & (rows[:, PLAIN_WORDS] > SAME_PLAIN_WORDS)
    return is_alike & (rows[:, NAMES] > SAME_NAMES) & (rows[:, SIZE] > np.log(CROWD - 0.5))


def _in_words(
    parts: Profiles,
    wholes: Profiles,
    pairs: Pairs,
    words: Vocabulary,
    own_days: np.ndarray,
    other_days: np.ndarray,
) -> list[np.ndarray]:
    # Each pair has a run of entries: one for each keyword of its part.
    runs = Rows(parts.holders.indptr, np.arange(parts.holders.nnz)).take(pairs.part)
    pair, word = runs.owners(), parts.holders.indices[runs.values]
    own, own_recent = parts.holders.data[runs.values], parts.recent.data[runs.values]
    places = _places(wholes.holders, pairs.whole[pair], word)
    both, both_recent = (np.append(m.data, 0)[places] for m in (wholes.holders, wholes.recent))
    other = both - own * pairs.inside[pair]
    other_recent = np.maximum(both_recent - own_recent * pairs.inside[pair], 0)
    size, other_size = own_days.sum(axis=1), other_days.sum(axis=1)
    share, other_share = own / size[pair], other / other_size[pair]
    title_share = parts.early.data[runs.values] / size[pair]
    burst, is_name = words.burst[word], words.is_name[word]

    def total(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, runs.offsets[:-1])

    def most(values: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(values, runs.offsets[:-1])

    def cosine(weights: np.ndarray, mine: np.ndarray, fades: bool = False) -> np.ndarray:
        matrix, before, rest = (
            (wholes.recent, both_recent, other_recent) if fades else (wholes.holders, both, other)
        )
        squares = weights[word] ** 2
        length = wholes.total((matrix.data * weights[matrix.indices]) ** 2)[pairs.whole]
        length = np.maximum(length - total((before**2 - rest**2) * squares), TINY)
        product = total(mine * rest * squares)
        return np.minimum(product / np.sqrt(total(mine**2 * squares) * length + TINY**2), 1)

    # Of the other articles that hold a keyword, the share that are the whole's.
    claim = other / (words.holders[word] - own + 1)
    recent_claim = other_recent / np.maximum(words.recent[word] - own_recent + 0.5, 0.5)
    # A keyword that both hold, and few others do, ties them.
    bridge = np.sqrt(np.minimum(share, other_share)) * burst * (own + other) / words.holders[word]
    # A keyword that many articles hold, but not the whole's, points to another event.
    foreign = share * burst * (1 - claim) * (other_share < share / 4)
    own_key, own_strength = (column[pairs.part] for column in parts.keys(words))
    key, strength = (column[pairs.whole] for column in wholes.keys(words))
    lately = other_recent / (other_days @ fading(AGES) + 0.5)[pair]
    return [
        cosine(words.burst, own),
        cosine(words.rarity * ~words.is_name, own),
        total(share * ~is_name * other / (other + 1)) / (total(share * ~is_name) + 0.5),
        cosine(words.burst, own, fades=True),
        cosine(words.burst, title_share),
        cosine(words.rarity, own),
        cosine(words.rarity * words.is_name, own),
        cosine(words.burst * ~words.is_name, own),
        most(share * other_share * burst),
        most(share * other_share * burst * is_name),
        most(title_share * other_share * burst),
        np.log1p(total(share * other_share * burst)),
        np.log1p(total(share * lately * burst)),
        most(share * claim * burst),
        most(share * claim * np.sqrt(other_share)),
        most(share * recent_claim * np.sqrt(lately) * burst),
        total(share * claim * burst) / (total(share * burst) + TINY),
        total(share * recent_claim) / total(share),
        total(share * claim * is_name) / (total(share * is_name) + 0.5),
        most(bridge),
        most(bridge * is_name),
        np.log1p(total(bridge**2)),
        most(foreign),
        most(foreign * is_name),
        total(share * is_name * (other == 0)) / (total(share * is_name) + 0.5),
        total(share * (word == key[pair])),
        total(other_share * (word == own_key[pair])),
        strength,
        own_strength,
        words.burst[key],
        words.is_name[key],
    ]


def _in_kind(
    parts: Profiles, wholes: Profiles, pairs: Pairs, words: Vocabulary
) -> list[np.ndarray]:
    sides = (parts, pairs.part), (wholes, pairs.whole)
    sport, other_sport = ((one.sport / one.size)[rows] for one, rows in sides)
    in_office = np.minimum(*(one.rate(words, Sense.OFFICE)[rows] for one, rows in sides))
    squads = np.flatnonzero(words.sense & Sense.SQUAD)
    own, other = (one.holders[:, squads].toarray() / one.size[:, None] for one, _ in sides)
    # The whole is about one squad, which the part does not name.
    lacking = (other[pairs.whole] - own[pairs.part]).max(axis=1, initial=0)
    gap = np.maximum(np.abs(sport - other_sport), lacking)
    return [in_office, other_sport, gap]


def _places(matrix: sparse.csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Where these cells are among the matrix's entries, or -1."""
    numbers = np.arange(1, matrix.nnz + 1), matrix.indices.copy(), matrix.indptr
    numbered = sparse.csr_array(numbers, matrix.shape)
    numbered.sort_indices()
    return numbered[rows, columns] - 1


def _in_time(own: np.ndarray, other: np.ndarray) -> list[np.ndarray]:
    size, other_size = own.sum(axis=1), other.sum(axis=1)
    volume = other @ NEARNESS
    meanwhile = (own * volume).sum(axis=1) / size
    age = own @ AGES / size
    return [
        np.log(size),
        np.log(other_size),
        np.log1p(meanwhile),
        meanwhile / volume.max(axis=1),
        np.log1p(age),
        np.arcsinh(other @ AGES / other_size - age),
    ]


def _best_rival(cosines: np.ndarray, part: np.ndarray) -> np.ndarray:
    """The highest cosine of the part with any other whole."""
    order = np.lexsort((-cosines, part))
    first = part[order].searchsorted(part)
    second = np.append(np.where(np.diff(part[order]) == 0, cosines[order][1:], 0), 0)[first]
    return np.where(order[first] == np.arange(len(part)), second, cosines[order[first]])
