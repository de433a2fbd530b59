"""Judges stored articles, with the shipped judge and what editors' corrections have taught it."""

from collections.abc import Sequence

import numpy as np
from django.db.models import QuerySet

from analytics.findings.categories.stored import texts_of
from analytics.methods.tone import cues
from analytics.methods.tone.judge import Judge, shipped
from analytics.models import ArticleWords, ToneCorrection
from analytics.models.tones import TONE_COLUMNS
from analytics.store.cache import Cache
from analytics.store.vocabulary import Vocabulary
from analytics.text import paid_content

MOST_LEARNT = 2000  # of the latest corrections
MARKS = [f"article__{name}" for name in ("source__host", "section__name", "url", "author", "tags")]

_taught = Cache[Judge]()


def entries_of(articles: QuerySet[ArticleWords], vocabulary: Vocabulary) -> np.ndarray:
    """These articles' TONE_COLUMNS, in order of id."""
    stored = list(articles.order_by("pk").values_list("pk", "ids", "title_end", "lead_end", *MARKS))
    entries = np.zeros(len(stored), TONE_COLUMNS)
    if not stored:
        return entries
    judge = _taught.get(None, ToneCorrection.objects.version(), lambda _: _teach(vocabulary))
    found, word_ids = _cues([row[1:4] for row in stored], vocabulary)
    guesses = judge.guess(found)
    reasons = judge.deciding_words(found, guesses, vocabulary.texts(word_ids[1:]))
    entries["id"] = [row[0] for row in stored]
    entries["tone"], entries["badness"] = guesses.tone, guesses.badness
    entries["tone_words"], entries["promotion_words"] = (word_ids[each] for each in reasons)
    entries["marked"] = [
        paid_content.is_marked(host, section or "", *rest)
        for host, section, *rest in (row[4:] for row in stored)
    ]
    entries["promotion"] = guesses.promotion | entries["marked"]
    entries["promotion_words"][entries["marked"]] = 0
    return entries


def _teach(vocabulary: Vocabulary) -> Judge:
    words = [f"article__words__{name}" for name in ("ids", "title_end", "lead_end")]
    latest = ToneCorrection.objects.filter(article__words__isnull=False).order_by("-made", "-pk")
    lessons = list(latest.values_list("tone", "promotion", *words)[:MOST_LEARNT])[::-1]
    if not lessons:
        return shipped()
    found, _ = _cues([row[2:] for row in lessons], vocabulary)
    return shipped().taught(found, [row[0] for row in lessons], [row[1] for row in lessons])


def _cues(
    stored: Sequence[tuple[np.ndarray, int, int]], vocabulary: Vocabulary
) -> tuple[cues.Cues, np.ndarray]:
    """The cues of articles' words, and the word id for each word number in them."""
    heads = [ids[:lead_end] for ids, _, lead_end in stored]
    texts = texts_of(heads, vocabulary)
    read = [ids[:length] for ids, length in zip(heads, texts.numbers.lengths(), strict=True)]
    word_ids = np.union1d([0], np.concatenate(read))
    return cues.read(texts, np.array([title_end for _, title_end, _ in stored])), word_ids
