"""The evidence that a part (a story or a small group) belongs to a whole (a larger group).

A part that is already in the whole is compared with the rest of it.
"""

import numpy as np

from analytics.methods.storylines import WINDOW_DAYS
from analytics.methods.storylines.candidates import Pairs
from analytics.methods.storylines.in_words import in_words
from analytics.methods.storylines.profiles import Profiles, Vocabulary
from analytics.text.senses import Sense

CROWD = 8
LITTLE_OVERLAP = 0.2
FEW_PLAIN_WORDS = 0.2
WIDE_GAP = 0.7
SAME_WORDS, SAME_PLAIN_WORDS, SAME_NAMES = 0.8, 0.5, 0.5
MEASURES = 42
# Columns of the evidence.
COSINE, PLAIN_WORDS, NAMES, SPORT_GAP, SIZE, OVERLAP = 0, 1, 6, -9, -8, -5
AGES = np.arange(WINDOW_DAYS)
NEARNESS = np.exp(-np.abs(AGES[:, None] - AGES) / 1.5).astype(np.float32)


def evidence(parts: Profiles, wholes: Profiles, pairs: Pairs, words: Vocabulary) -> np.ndarray:
    """A row of measures for each pair."""
    own_days = parts.days[pairs.part]
    other_days = wholes.days[pairs.whole] - own_days * pairs.inside[:, None]
    of_words = in_words(parts, wholes, pairs, words, own_days, other_days)
    return np.column_stack(
        [
            *of_words,
            *_in_kind(parts, wholes, pairs, words),
            *_in_time(own_days, other_days),
            _best_rival(of_words[COSINE], pairs.part),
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
