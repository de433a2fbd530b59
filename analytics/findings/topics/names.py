"""What to call a topic in a week. Blocks change its name, but a reader's filters do not."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.findings.blocks.matches import unblocked
from analytics.findings.keywords.choice import TELLING_PLACES, without_overlaps
from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.storylines import queries as storylines
from analytics.findings.storylines.columns import storyline_column
from analytics.findings.topics import shared_words
from analytics.methods.rows import Rows
from analytics.models import Topic
from analytics.models.topics import monday_of, sunday_of
from analytics.store import mask, table
from analytics.store.scope import Scope
from analytics.store.story_columns import story_columns
from analytics.store.table import ArticleTable
from analytics.store.topic_columns import TopicColumns, topic_columns
from crawler.models import Category

KEYWORDS = 10
CANDIDATES = 20
BLOCKED_SHARE = 0.25
STORYLINE_SHARE = 0.6  # of a leaf's articles, for the leaf to take its name
CATEGORY_SHARE = 0.75  # of a branch's, for the category alone to name it
FIELD_SHARE = 0.6  # of a topic's, for the category to help out words that say little
STORY_DISCOUNT = 0.6
SYLLABLE_DISCOUNT = 0.6  # "giá" and "bắt" say less than "giá vàng" and "bắt giữ"


@dataclass(frozen=True)
class TopicName:
    id: int
    name: str  # an admin's, or empty
    keywords: list[str]  # the most distinctive first
    storyline: int | None  # the one that it mostly consists of
    subject: str  # that storyline's name, its category's, or the words that its articles share

    @property
    def label(self) -> str:
        return self.name or self.subject or next(iter(self.keywords), f"#{self.id}")


def topic_names(day: date, topics: Collection[int]) -> dict[int, TopicName]:
    """Names topics that have visible articles in the week of this day."""
    sunday = sunday_of(day)
    articles = table.load(Scope.of_days(monday_of(day), sunday))
    found, top = topic_columns(articles), articles.top
    members = {topic: np.flatnonzero(found.holding(topic)) for topic in topics}
    story = story_columns(articles, as_of=sunday).story
    votes = _votes(story)
    everywhere = np.bincount(*_ballots(top, votes))
    scores = {
        topic: _scores(*_ballots(top.take(group), votes[group]), everywhere)
        for topic, group in members.items()
    }
    head = articles.head
    uses = np.bincount(head.values, votes[head.owners()])
    shared = {
        topic: shared_words.find(head.take(own), votes[own], story[own], found.leaf[own], uses)
        for topic, own in members.items()
    }
    texts = keyword_texts(id for topic in members for id in (*scores[topic], *shared[topic]))
    names = _given_names(articles, list(members))
    # All the week's are named together, since two of one name are told apart by their dates.
    told = _storylines(found.leaf, storyline_column(articles, sunday))
    told_names = storylines.names(told.values(), sunday) if told.keys() & members.keys() else {}
    whole = _categories(found, articles.category, members)
    categories = {category.id: str(category) for category in Category.objects.all()}

    def named(topic: int) -> TopicName:
        keywords = _best({texts[id]: score for id, score in scores[topic].items()})
        id, count = _commonest(articles.category[members[topic]])
        field = categories.get(id, "") if count >= FIELD_SHARE * len(members[topic]) else ""
        words = {texts[id]: use for id, use in shared[topic].items()}
        subject = told_names.get(told.get(topic, 0)) or whole.get(topic)
        is_branch = topic in found.branch
        has_heading = not is_branch and bool(found.branch[members[topic]].any())
        subject = subject or shared_words.name(words, field, is_branch, has_heading)
        return TopicName(topic, names.get(topic, ""), keywords, told.get(topic), subject)

    return {topic: named(topic) for topic in topics}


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


def _storylines(leaf: np.ndarray, storyline: np.ndarray) -> dict[int, int]:
    """The storyline of each leaf that is mostly one, and that has most of it."""
    told = {}
    for topic in np.unique(leaf[leaf > 0]).tolist():
        id, count = _commonest(own := storyline[leaf == topic])
        if id and count >= STORYLINE_SHARE * len(own) and 2 * count > (storyline == id).sum():
            told[topic] = id
    return told


def _categories(
    found: TopicColumns, category: np.ndarray, members: Mapping[int, np.ndarray]
) -> dict[int, str]:
    """The category's name for each branch that has most of its leaves and articles, and no more."""
    placed = found.leaf > 0
    leaves, first = np.unique(found.leaf[placed], return_index=True)
    branches = found.branch[placed][first]
    kinds = np.array([_commonest(category[found.leaf == leaf])[0] for leaf in leaves])
    chosen = {}
    for branch in members.keys() & set(branches.tolist()):
        id, count = _commonest(category[members[branch]])
        has_most = 2 * count > (category[placed] == id).sum()
        has_most &= 2 * (kinds[branches == branch] == id).sum() > (kinds == id).sum()
        if has_most and count >= CATEGORY_SHARE * len(members[branch]):
            chosen[branch] = id
    named = Category.objects.in_bulk(chosen.values())
    return {branch: str(named[id]) for branch, id in chosen.items() if id in named}


def _commonest(values: np.ndarray) -> tuple[int, int]:
    """The commonest value and its count."""
    return next(iter(Counter(values.tolist()).most_common(1)), (0, 0))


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
