"""Learns set phrases: runs of two to four terms that keep together far more than by chance."""

from collections.abc import Iterator

import numpy as np

from analytics.methods.keywords.reading import Text
from analytics.methods.keywords.terms import Is
from analytics.text.pieces import Shape

LONGEST = 4
MIN_ARTICLES = 5
MIN_REPEATING = 3  # articles that use the phrase twice, which shows that it is their subject
COHESION = 0.5  # normalised pointwise mutual information at the phrase's weakest joint
LOOSE_COHESION = 0.25  # enough for a phrase that articles tend to repeat
TIGHT_COHESION = 0.65  # for one that begins or ends with a vague word
REPEAT_SHARE = 0.25
FRAGMENT_SHARE = 0.8  # followed or preceded this often by one word, it is not whole


def possible(text: Text) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """For each length: where a phrase could start, and whether it has grammar words inside."""
    wordlike = text.shape >= Shape.LOWER
    grammar, keyword = text.has(Is.GRAMMAR), text.has(Is.KEYWORD)
    # The "Trung" of "quan hệ Trung - Mỹ" closes nothing.
    closes = wordlike & ~grammar & ~((text.shape == Shape.CAPITAL) & text.before(Is.JOINER))
    # What follows a name is said about it, and is no part of it.
    opens = closes & ~text.has(Is.NAME) & text.has(Is.KEYWORD | Is.VAGUE | Is.NAME_HEAD)
    start = np.flatnonzero(opens)
    meaningful, loose = keyword[start], np.zeros(len(start), bool)
    for length in range(2, LONGEST + 1):
        last = start + length - 1
        going = wordlike[last] & ~(text.has(Is.NAME)[last - 1] & (length > 2))
        start, last = start[going], last[going]
        meaningful, loose = meaningful[going] | keyword[last], loose[going] | grammar[last]
        # "Thủ tướng Netanyahu" is a role and a person, not a third thing.
        role = text.has(Is.VAGUE | Is.GENERIC | Is.GRAMMAR)[last - 1] & text.has(Is.NAME)[last]
        whole = closes[last] & meaningful & ~role
        yield length, start[whole], loose[whole]


def learn(text: Text) -> np.ndarray:
    counts = _counts(text)
    extends = (text.shape >= Shape.LOWER) & ~text.has(Is.GRAMMAR | Is.NAME)
    found = [np.zeros(0, np.uint64)]
    for length, start, loose in possible(text):
        frequent = counts[length][start] >= MIN_ARTICLES
        start, loose = start[frequent], loose[frequent]
        phrases, first, index = np.unique(
            text.codes(start, start + length), return_index=True, return_inverse=True
        )
        pairs, uses = np.unique(index << 32 | text.article[start], return_counts=True)
        articles = np.bincount(pairs >> 32, minlength=len(phrases))
        repeating = np.bincount(pairs >> 32, uses > 1, len(phrases))

        longer = counts[length + 1]
        extended = np.maximum(
            longer[start] * extends[start + length], longer[start - 1] * extends[start - 1]
        )
        commonest = np.zeros(len(phrases), longer.dtype)
        np.maximum.at(commonest, index, extended)
        whole = commonest < FRAGMENT_SHARE * counts[length][start[first]]

        cohesion = _cohesion(counts, start[first], length)
        subject = (repeating >= np.maximum(MIN_REPEATING, REPEAT_SHARE * articles)) & (
            cohesion >= np.where(loose[first], COHESION, LOOSE_COHESION)
        )
        vague = text.has(Is.VAGUE)[start[first]] | text.has(Is.VAGUE)[start[first] + length - 1]
        fixed = (articles >= MIN_ARTICLES) & ~loose[first]
        fixed &= cohesion >= np.where(vague, TIGHT_COHESION, COHESION)
        found.append(phrases[whole & (subject | fixed)])
    return np.unique(np.concatenate(found))


def _counts(text: Text) -> dict[int, np.ndarray]:
    """By length, how often the run that starts at each place occurs. Rare runs may count as 0."""
    counts = {}
    start = np.flatnonzero(text.shape >= Shape.LOWER)
    code = text.letters[start]
    for length in range(1, LONGEST + 2):
        _, index, count = np.unique(code, return_inverse=True, return_counts=True)
        here = counts[length] = np.zeros(len(text.term), np.int32)
        here[start] = count[index]
        going = (here[start] >= MIN_ARTICLES - 1) & (here[start + 1] >= MIN_ARTICLES - 1)
        start = start[going]
        code = code[going] * text.shift[start + length] + text.letters[start + length]
    return counts


def _cohesion(counts: dict[int, np.ndarray], start: np.ndarray, length: int) -> np.ndarray:
    total = len(counts[1])
    together = counts[length][start] / total
    by_chance = np.max(
        [
            counts[left][start] / total * counts[length - left][start + left] / total
            for left in range(1, length)
        ],
        axis=0,
    )
    return np.log(together / np.maximum(by_chance, together**2)) / -np.log(together)
