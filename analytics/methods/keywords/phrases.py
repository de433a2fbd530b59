"""Learns set phrases: runs of two to four terms that keep together far more than by chance."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from analytics.methods import ids
from analytics.methods.keywords import codes
from analytics.methods.keywords.reading import Text
from analytics.methods.keywords.terms import Is
from analytics.text.keyword_keys import letters
from analytics.text.pieces import Shape, set_phrases

LONGEST = 4
MIN_ARTICLES = 5
MIN_REPEATING = 3  # articles that use the phrase twice, which shows that it is their subject
COHESION = 0.5  # normalised pointwise mutual information at the phrase's weakest joint
LOOSE_COHESION = 0.25  # enough for a phrase that articles tend to repeat
TIGHT_COHESION = 0.65  # for one that begins or ends with a vague word
REPEAT_SHARE = 0.25
VERB_SHARE = 0.03
FRAGMENT_SHARE = 0.8  # followed or preceded this often by one word, it is not whole


def possible(text: Text) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """For each length: where a phrase could start, and whether it has grammar words inside."""
    wordlike = text.shape >= Shape.LOWER
    grammar, keyword = text.has(Is.GRAMMAR), text.has(Is.KEYWORD)
    counted = np.isin(text.shape, (Shape.NUMBER, Shape.FIGURE))
    # Not on the first syllable of a name ("quan hệ Trung - Mỹ"), nor the "lớp" of "lớp 9".
    closes = wordlike & ~grammar & ((text.shape < Shape.CAPITAL) | text.has(Is.NAME))
    closes &= ~(text.has(Is.NUMBERED | Is.NUMBER_SIGN) & np.roll(counted, -1)) & ~text.has(Is.ROLE)
    # What follows a name is said about it, and is no part of it.
    opens = text.has(Is.KEYWORD | Is.VAGUE) & ~text.has(Is.NAME | Is.ROLE)
    opens &= ~(text.has(Is.COUNTED) & np.roll(counted, 1))  # "5 tấn thịt"
    # "Ca sĩ Mỹ Lan" is a role and a person, not a third thing.
    introduced = text.has(Is.NAME) & text.after(Is.VAGUE | Is.GENERIC | Is.GRAMMAR | Is.ROLE)
    introduced |= text.has(Is.PERSON)
    introduced |= text.after(Is.WORK) & (text.shape == Shape.TITLED)  # only a title's first word
    goes_on = wordlike & ~text.after(Is.NAME) & ~text.has(Is.AND)
    start = np.flatnonzero(opens)
    meaningful, loose = keyword[start], np.zeros(len(start), bool)
    for length in range(2, LONGEST + 1):
        last = start + length - 1
        going = goes_on[last]
        start, last = start[going], last[going]
        meaningful, loose = meaningful[going] | keyword[last], loose[going] | grammar[last]
        whole = closes[last] & meaningful & ~introduced[last]
        yield length, start[whole], loose[whole]


def learn_verbs(text: Text) -> np.ndarray:
    """Syllables that follow "đã" or "sẽ" more often than "các" or "của"."""
    single = (text.shape == Shape.LOWER) & (text.column("syllables") == 1)
    uses, verbal, nominal = (
        np.bincount(text.term[single & place], minlength=len(text.terms.texts))
        for place in (single, text.after(Is.VERB_CUE), text.after(Is.NOUN_CUE))
    )
    verbs = (verbal >= MIN_REPEATING) & (verbal >= VERB_SHARE * uses) & (verbal > nominal)
    return np.unique(text.terms.table["letters"][np.flatnonzero(verbs)])


def common_words(text: Text) -> np.ndarray:
    """Words of several syllables, to be put together again where the segmenter cut them."""
    words = text.has(Is.IN_DICTIONARY) & (text.column("syllables") > 1)
    common = np.flatnonzero(np.bincount(text.term[words]) >= MIN_ARTICLES)
    return np.union1d(text.terms.table["letters"][common], _in_dictionary())


@cache
def _in_dictionary() -> np.ndarray:
    return codes.code_set(map(letters, set_phrases()))


def learn(text: Text, verbs: np.ndarray) -> np.ndarray:
    counts = _counts(text)
    extends = (text.shape >= Shape.LOWER) & ~text.has(Is.GRAMMAR | Is.NAME)
    vague, syllables = text.has(Is.VAGUE), text.column("syllables")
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
            longer[start] * (extends[start + length] | vague[start + length - 1]),
            longer[start - 1] * extends[start - 1],
        )
        commonest = np.zeros(len(phrases), longer.dtype)
        np.maximum.at(commonest, index, extended)
        whole = commonest < FRAGMENT_SHARE * counts[length][start[first]]

        cohesion = _cohesion(counts, start[first], length)
        start, last, loose = start[first], start[first] + length - 1, loose[first]
        # "xe tải lao" is the start of a sentence; "vụ nổ" is a thing.
        clause = codes.among(text.letters[last], verbs) & (syllables[start] + length > 3)
        subject = repeating >= np.maximum(MIN_REPEATING, REPEAT_SHARE * articles)
        needed = np.select(
            [subject & ~(loose | vague[last]), subject | ~(loose | vague[start] | vague[last])],
            [LOOSE_COHESION, COHESION],
            TIGHT_COHESION,
        )
        needed[clause] = TIGHT_COHESION
        found.append(phrases[whole & (subject | (articles >= MIN_ARTICLES)) & (cohesion >= needed)])
    return np.unique(np.concatenate(found))


def _counts(text: Text) -> dict[int, np.ndarray]:
    """By length, how often the run that starts at each place occurs. Rare runs may count as 0."""
    counts = {}
    start = np.flatnonzero(text.shape >= Shape.LOWER)
    code = text.letters[start]
    for length in range(1, LONGEST + 2):
        here = counts[length] = np.zeros(len(text.term), np.int32)
        here[start] = ids.repeats(code) if length > 1 else _repeats_of_terms(text, start)
        going = (here[start] >= MIN_ARTICLES - 1) & (here[start + 1] >= MIN_ARTICLES - 1)
        start = start[going]
        code = code[going] * text.shift[start + length] + text.letters[start + length]
    return counts


def _repeats_of_terms(text: Text, places: np.ndarray) -> np.ndarray:
    """How often the letters at each place occur. It sorts only the distinct terms."""
    terms = text.term[places]
    uses = np.bincount(terms)
    _, alike = np.unique(text.terms.table["letters"][: len(uses)], return_inverse=True)
    return np.bincount(alike, uses).astype(np.int32)[alike][terms]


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
