"""What to call a topic, from the articles that the reader can see."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from analytics.methods.rows import Rows
from analytics.models import Topic
from analytics.queries import blocks, table
from analytics.queries.day_entries import span_of
from analytics.queries.keyword_choice import overlap, times_telling
from analytics.queries.keywords import keyword_texts
from analytics.queries.scope import Scope
from analytics.queries.table import ArticleTable
from analytics.queries.topic_columns import in_topic, topic_columns

KEYWORDS = 10
IN_LABEL = 3
CANDIDATES = 24
BLOCKED_SHARE = 0.25
SYLLABLE_DISCOUNT = 0.6  # "giá" and "bắt" say less than "giá vàng" and "bắt giữ"


@dataclass(frozen=True)
class TopicName:
    id: int
    name: str  # an admin's, or empty
    keywords: list[str]  # the most distinctive first

    @property
    def label(self) -> str:
        return self.name or ", ".join(self.keywords[:IN_LABEL]) or f"#{self.id}"


def topic_names(articles: ArticleTable, members: Mapping[int, np.ndarray]) -> dict[int, TopicName]:
    """For each topic's positions in a table that was loaded with "top"."""
    top = articles.keywords["top"]
    everywhere = times_telling(top, 0)
    scores = {topic: _scores(top.take(group), everywhere) for topic, group in members.items()}
    texts = keyword_texts(keyword for scored in scores.values() for keyword in scored)
    names = _given_names(articles, list(members))
    return {
        topic: TopicName(
            topic, names.get(topic, ""), _best({texts[k]: s for k, s in scored.items()})
        )
        for topic, scored in scores.items()
    }


def topic_name(scope: Scope, topic: int) -> TopicName:
    articles = table.load(scope, "top")
    return topic_names(articles, {topic: np.flatnonzero(in_topic(articles, topic))})[topic]


def _given_names(articles: ArticleTable, topics: list[int]) -> dict[int, str]:
    """An admin's names, except where so much is blocked that the name may describe that."""
    names = dict(Topic.objects.filter(id__in=topics).exclude(name="").values_list("id", "name"))
    if not (names and blocks.any_blocks()):
        return names
    everything = table.unmasked_days(*span_of(articles))
    hidden, found = blocks.hidden(everything), topic_columns(everything)
    return {
        topic: name
        for topic, name in names.items()
        if (own := hidden[found.holding(topic)]).sum() <= BLOCKED_SHARE * len(own)
    }


def _scores(top: Rows, everywhere: np.ndarray) -> dict[int, float]:
    """Frequent in the topic, and seldom found outside it."""
    inside = times_telling(top, 0)
    keywords = np.flatnonzero(inside > 0)
    scores = inside[keywords] * np.sqrt(inside[keywords] / everywhere[keywords])
    best = np.argsort(-scores, kind="stable")[:CANDIDATES]
    return dict(zip(keywords[best].tolist(), scores[best].tolist(), strict=True))


def _best(scores: dict[str, float]) -> list[str]:
    def worth(text: str) -> float:
        return scores[text] * (SYLLABLE_DISCOUNT if text.islower() and " " not in text else 1)

    chosen: list[str] = []
    for text in sorted(scores, key=worth, reverse=True):
        if len(chosen) < KEYWORDS and not any(overlap(text, other) for other in chosen):
            chosen.append(text)
    return chosen
