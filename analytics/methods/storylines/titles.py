"""The title that names a storyline when no phrase does."""

from collections.abc import Sequence

import numpy as np

from analytics.methods.news.headline import cosines
from analytics.methods.storylines.steps import states_a_step
from analytics.methods.storylines.texts import COMMON_SHARE, Text, proper_words, word_shares
from analytics.methods.storylines.whole_phrases import (
    is_pause,
)

# A title scores the shares of the articles that hold its words, and these.
WORD_IN_TITLE_COST = 0.1
OTHER_NAME_COST = 0.15  # few of the articles name them, so the title is about a side of it
PLAIN_WORTH = 1.5
STORY_WORTH = 0.8
AGREEMENT_WORTH = 1.5  # it is worded as the other titles are
LATENESS_COST = 0.5  # the first titles say what happened, and later ones take it as known


def typical_title(texts: Sequence[Text], titles: Sequence[str], stories: Sequence[int]) -> str:
    """A plain and short title, of a large story, that holds most of what the texts share.

    They are in order of time.
    """
    shares, proper = word_shares(texts), proper_words(texts)

    def worth(word: str) -> float:
        is_other_name = word in proper and shares[word] < COMMON_SHARE
        share = 0 if is_pause(word) else shares[word]
        return share - WORD_IN_TITLE_COST - OTHER_NAME_COST * is_other_name

    scores = [sum(map(worth, sorted({word.lower() for word in text.title}))) for text in texts]
    if not titles:
        return ""
    sizes = np.array([stories.count(story) for story in stories])
    worths = PLAIN_WORTH * states_a_step(titles) + STORY_WORTH * np.sqrt(sizes / sizes.max())
    agreement = cosines(titles).sum(axis=1)
    worths += AGREEMENT_WORTH * agreement / agreement.max(initial=1)
    return titles[(worths + scores - np.linspace(0, LATENESS_COST, len(titles))).argmax()]
