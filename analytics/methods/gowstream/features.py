"""From words to the method's input."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np

from analytics.methods.gowstream.graphs import BREAK, word_graphs, word_key
from analytics.methods.gowstream.marks import marks_of, standard
from analytics.methods.gowstream.texts import Texts, concatenate
from analytics.methods.rows import Rows, from_lists
from analytics.text.keyword_keys import listed
from analytics.text.spelling import fold, is_syllable, normalise

TITLE_WEIGHT = 3  # against a word of the lead
BODY_WORDS = 400  # read no further
HALF_WEIGHT_AT = 50  # words into the body: news says what happened first, and the background later
SEGMENTED_AT_ONCE = 1000  # articles

PLAIN, NUMBER, DATE, NAME, SOLE_NAME = range(5)
# A sole name is not Vietnamese in form (Bualoi, FIFA), and so means only one thing.
# A date is shared by everything that happened that day.
KIND_WEIGHTS = np.array([1, 1, 0.2, 1, 2])
NUMBERED = word_key("số")  # "bão số 10": the number is the storm's name
HIGH_OFFICES = frozenset(
    listed("tổng bí thư, bí thư, chủ tịch, chủ tịch nước, thủ tướng, phó thủ tướng, tổng thống")
)
DAY_AND_MONTH = re.compile(r"\d\d?/\d\d?(/\d{4})?")


def tokenised_texts(texts: Sequence[str]) -> Texts:
    """Describes texts whose words are already separated by spaces, taking them as they are."""
    tokens = from_lists([[word_key(word) for word in text.split()] for text in texts])
    return word_graphs(tokens, np.ones(len(tokens.values)), np.zeros(len(tokens.values), bool))


def news_texts(
    words: Rows,
    title_ends: np.ndarray,
    lead_ends: np.ndarray,
    spell: Callable[[np.ndarray], Iterable[str]],
) -> Texts:
    """Segmented articles: each row has the word ids of title, lead and body; 0 ends a sentence.

    The graph's nodes are syllables, so its edges are words, names and phrases alike, and two
    articles agree on a name even when it was segmented differently in each.
    """
    places, owners = words.places(), words.owners()
    into_body = np.maximum(places - np.asarray(lead_ends)[owners], 0)
    in_title = places < np.asarray(title_ends)[owners]
    weights = np.where(in_title, TITLE_WEIGHT, 1 / (1 + into_body / HALF_WEIGHT_AT))
    read = np.flatnonzero(into_body < BODY_WORDS)

    ids, spelling_of = np.unique(words.values[read], return_inverse=True)
    spellings = [""] * int(0 in ids) + list(spell(ids[ids != 0]))
    syllables = [_syllables(word) for word in spellings]
    keys = from_lists([keys for keys, _ in syllables]).take(spelling_of)
    kinds = from_lists([kinds for _, kinds in syllables]).take(spelling_of).values
    kinds[1:][(kinds[1:] == NUMBER) & (keys.values[:-1] == NUMBERED)] = SOLE_NAME

    tokens = Rows(keys.offsets[np.searchsorted(read, words.offsets)], keys.values)
    weights = np.repeat(weights[read], keys.lengths()) * KIND_WEIGHTS[kinds]
    opening = into_body[read] < HALF_WEIGHT_AT
    stated = Rows(np.searchsorted(read[opening], words.offsets), spelling_of[opening])
    texts = word_graphs(tokens, weights, is_name=kinds >= NAME)
    return texts._replace(marks=marks_of(stated, spellings))


def segment_articles(articles: Sequence[tuple[str, str, str]]) -> Texts:
    """Segments and describes articles, each given as its title, lead and body."""
    from analytics.text.segmentation import segment_packed

    parts = []
    for start in range(0, len(articles), SEGMENTED_AT_ONCE):
        chunk = articles[start : start + SEGMENTED_AT_ONCE]
        words, offsets, ids = segment_packed([normalise(text) for row in chunk for text in row])
        starts, title_ends, lead_ends = offsets[:-1].reshape(-1, 3).T
        spell = np.array(["", *words], object).take
        rows = Rows(offsets[::3], ids)
        parts.append(news_texts(rows, title_ends - starts, lead_ends - starts, spell))
    return concatenate(parts)


@lru_cache(maxsize=100_000)
def _syllables(word: str) -> tuple[Sequence[int], Sequence[int]]:
    """The keys and the kinds of a word's syllables. Punctuation is a break."""
    # A leader's long title would make all of his engagements alike.
    if not any(map(str.isalnum, word)) or word.lower() in HIGH_OFFICES:
        return (BREAK,), (PLAIN,)
    word = standard(word)
    # "TP HCM" is segmented as two words and "TP.HCM" as one. Without the "TP", they meet.
    syllables = [part for part in fold(word).replace("tphcm", "hcm").split() if part != "tp"]
    return tuple(map(word_key, syllables)), tuple(_kind(part, word) for part in syllables)


def _kind(syllable: str, word: str) -> int:
    if syllable[0].isdigit():
        return DATE if DAY_AND_MONTH.fullmatch(syllable) else NUMBER
    if word != word.lower() and not is_syllable(syllable):
        return SOLE_NAME
    # A first capital may only open the sentence.
    return NAME if word[1:] != word[1:].lower() else PLAIN
