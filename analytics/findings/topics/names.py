"""What to call a topic, from the articles that the reader can see."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from analytics.findings.blocks.matches import unblocked
from analytics.findings.keywords.choice import TELLING_PLACES, without_overlaps
from analytics.findings.keywords.queries import keyword_texts
from analytics.methods.rows import Rows
from analytics.models import Topic
from analytics.models.topics import sunday_of
from analytics.store import mask, table
from analytics.store.scope import Scope
from analytics.store.story_columns import story_columns
from analytics.store.table import ArticleTable
from analytics.store.topic_columns import in_topic, topic_columns

KEYWORDS = 10
IN_LABEL = 3
CANDIDATES = 20
BLOCKED_SHARE = 0.25
STORY_DISCOUNT = 0.6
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
    """Names each topic, given the positions of its articles in the table."""
    top = articles.top
    votes = _votes(story_columns(articles, as_of=sunday_of(articles.span()[1])).story)
    everywhere = np.bincount(*_ballots(top, votes))
    scores = {
        topic: _scores(*_ballots(top.take(group), votes[group]), everywhere)
        for topic, group in members.items()
    }
    texts = keyword_texts(keyword for scored in scores.values() for keyword in scored)
    names = _given_names(articles, list(members))
    return {
        topic: TopicName(
            topic, names.get(topic, ""), _best({texts[k]: s for k, s in scored.items()})
        )
        for topic, scored in scores.items()
    }


def topic_name(scope: Scope, topic: int) -> TopicName:
    articles = table.load(scope)
    return topic_names(articles, {topic: np.flatnonzero(in_topic(articles, topic))})[topic]


def telling_story(top: Rows, story: np.ndarray) -> int:
    """The story that stands for a topic: a large one that has the keywords of the others."""
    stories, place, sizes = np.unique(story, return_inverse=True, return_counts=True)
    telling = top.places() < TELLING_PLACES
    pairs, uses = np.unique(
        top.values[telling].astype(np.int64) << 32 | place[top.owners()[telling]],
        return_counts=True,
    )
    _, keyword, sharers = np.unique(pairs >> 32, return_inverse=True, return_counts=True)
    shared = np.bincount(pairs & 0xFFFFFFFF, uses * np.log(sharers[keyword]), len(stories))
    return int(stories[np.lexsort((sizes, shared * sizes**-0.25))[-1]])


def _given_names(articles: ArticleTable, topics: list[int]) -> dict[int, str]:
    """An admin's names, unless they hold blocked words or much of the topic is blocked."""
    names = dict(Topic.objects.filter(id__in=topics).exclude(name="").values_list("id", "name"))
    if not (names and mask.any_blocks()):
        return names
    everything = table.unmasked_days(*articles.span())
    hidden, found = mask.hidden(everything), topic_columns(everything)
    return {
        topic: name
        for topic, name in unblocked(names).items()
        if (own := hidden[found.holding(topic)]).sum() <= BLOCKED_SHARE * len(own)
    }


def _votes(story: np.ndarray) -> np.ndarray:
    """Each article's vote in naming. It is less in a large story, so that one cannot dominate."""
    _, place, sizes = np.unique(story, return_inverse=True, return_counts=True)
    return sizes[place] ** -STORY_DISCOUNT


def _ballots(top: Rows, votes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    telling = top.places() < TELLING_PLACES
    return top.values[telling], votes[top.owners()[telling]]


def _scores(chosen: np.ndarray, votes: np.ndarray, everywhere: np.ndarray) -> dict[int, float]:
    """Scores the keywords that are frequent in the topic and seldom found outside it."""
    keywords, place = np.unique(chosen, return_inverse=True)
    inside = np.bincount(place, votes)
    scores = inside * np.sqrt(inside / everywhere[keywords])
    best = np.argsort(-scores, kind="stable")[:CANDIDATES]
    return dict(zip(keywords[best].tolist(), scores[best].tolist(), strict=True))


def _best(scores: dict[str, float]) -> list[str]:
    def worth(text: str) -> float:
        return scores[text] * (SYLLABLE_DISCOUNT if text.islower() and " " not in text else 1)

    return without_overlaps(sorted(scores, key=worth, reverse=True), KEYWORDS)
