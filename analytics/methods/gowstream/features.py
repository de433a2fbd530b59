"""From words to the method's input."""

from collections.abc import Callable, Sequence

import numpy as np

from analytics.methods.gowstream.graphs import BREAK, word_graphs, word_key
from analytics.methods.gowstream.texts import Texts
from analytics.methods.rows import Rows, from_lists
from analytics.text.spelling import fold

BODY_WORDS = 200


def tokenised_texts(texts: Sequence[str]) -> Texts:
    """Texts whose words are already separated by spaces, taken as they are."""
    tokens = from_lists([[word_key(word) for word in text.split()] for text in texts])
    return word_graphs(tokens, np.ones(len(tokens.values)))


def news_texts(
    words: Rows,
    title_ends: np.ndarray,
    lead_ends: np.ndarray,
    spell: Callable[[np.ndarray], Sequence[str]],
) -> Texts:
    """Segmented articles: per row the word ids of title, lead and body, with 0 ending a sentence."""
    ids, inverse = np.unique(words.values, return_inverse=True)
    keys = np.zeros(len(ids), np.int32)
    keys[ids != 0] = [
        word_key(fold(word)) if any(map(str.isalnum, word)) else BREAK
        for word in spell(ids[ids != 0])
    ]
    places, owners = words.places(), words.owners()
    weights = np.where(places < np.asarray(title_ends)[owners], 2.0, 1.0)
    read = places < np.asarray(lead_ends)[owners] + BODY_WORDS
    return word_graphs(Rows(words.offsets, np.where(read, keys[inverse], BREAK)), weights)
