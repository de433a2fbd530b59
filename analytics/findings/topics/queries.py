"""A week's topics, down to their stories."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.findings.stories.headlines import Headline, headlines
from analytics.findings.stories.main_stories import LEAST_ARTICLES
from analytics.findings.themes.shares import theme_names
from analytics.findings.topics.names import TopicName, telling_story, topic_names
from analytics.models import WeekTopics
from analytics.models.topics import WEEK, monday_of, sunday_of
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import StoryColumns, story_columns
from analytics.store.table import ArticleTable
from analytics.store.theme_columns import theme_columns
from analytics.store.topic_columns import topic_columns
from common import clock

BARELY_BEGUN = 0.2  # of the articles of the week before


@dataclass(frozen=True)
class TopicLine(TopicName):
    parent: int | None
    articles: int  # with those of its children
    headline: Headline  # of a large and typical story


@dataclass(frozen=True)
class TopicStory:
    id: int
    headline: Headline
    article_ids: list[int]  # those in the topic and the week, the most central first


@dataclass(frozen=True)
class TopicTheme:
    id: int
    name: str
    articles: int


@dataclass(frozen=True)
class Week:
    scope: Scope  # Monday to Sunday
    topics: list[TopicLine]  # the largest first, a parent before its children
    total: int  # the articles that the nightly job has seen, in a topic or not
    waiting: int  # those that it has not
    articles: ArticleTable
    columns: StoryColumns
    members: dict[int, np.ndarray]  # each topic's positions in `articles`

    @property
    def outside(self) -> int:
        """How many of `total` are in no topic."""
        return self.total - sum(line.articles for line in self.children(None))

    def find(self, topic: int | None) -> TopicLine | None:
        return next((line for line in self.topics if line.id == topic), None)

    def children(self, parent: int | None) -> list[TopicLine]:
        """The topics under a parent, or for None the topics at the top."""
        return [line for line in self.topics if line.parent == parent]

    def leaves(self) -> list[TopicLine]:
        parents = {line.parent for line in self.topics}
        return [line for line in self.topics if line.id not in parents]

    def holding(self, topic: int) -> np.ndarray:
        return np.isin(np.arange(len(self.articles)), self.members[topic])

    def themes(self, topic: int, most: int) -> list[TopicTheme]:
        """The long-run themes that most of the topic's articles chiefly belong to."""
        main = theme_columns(self.articles).main[self.members[topic]]
        counted = Counter(main[main > 0].tolist()).most_common(most)
        names = theme_names(theme for theme, _ in counted)
        return [TopicTheme(theme, names[theme], n) for theme, n in counted if theme in names]

    def stories(self, topics: Sequence[int], most: int) -> dict[int, list[TopicStory]]:
        """Each topic's largest stories of more than one article."""
        groups = [
            (topic, group)
            for topic in topics
            for group in _by_story(self.columns, self.members[topic], most)
            if len(group) >= LEAST_ARTICLES and self.columns.story[group[0]]
        ]
        titles = headlines(self.articles, self.columns, [group for _, group in groups])
        found: dict[int, list[TopicStory]] = {topic: [] for topic in topics}
        for (topic, group), title in zip(groups, titles, strict=True):
            central = group[np.argsort(-self.columns.centrality[group], kind="stable")]
            story = int(self.columns.story[group[0]])
            found[topic].append(TopicStory(story, title, self.articles.id[central].tolist()))
        return found


def latest_week() -> date | None:
    """The Monday of the latest week with a tree, or of the one before if it has barely begun."""
    trees = WeekTopics.objects.filter(week__lte=clock.today()).order_by("-week")
    match list(trees.values_list("week", "fitted")[:2]):
        case [(last, few), (before, many)] if last - before == WEEK and few < BARELY_BEGUN * many:
            return before
        case [(last, _), *_]:
            return last
    return None


def week_of(scope: Scope, day: date) -> Week:
    """The whole week of this day, with the scope's filters."""
    scope = scope.over(monday_of(day), sunday_of(day))
    articles = table.load(scope)
    found, stories = topic_columns(articles), story_columns(articles, as_of=scope.last_day)
    pairs = sorted(set(zip(found.leaf.tolist(), found.branch.tolist(), strict=True)))
    parents = {branch: None for _, branch in pairs if branch} | {
        leaf: branch or None for leaf, branch in pairs if leaf
    }
    members = {topic: np.flatnonzero(found.holding(topic)) for topic in parents}
    names = topic_names(day, members).values()
    leading = []
    for group in members.values():
        own = stories.story[group]
        leading.append(group[own == telling_story(articles.top.take(group), own)])
    titles = headlines(articles, stories, leading)
    lines = [
        TopicLine(
            **vars(name), parent=parents[name.id], articles=len(members[name.id]), headline=title
        )
        for name, title in zip(names, titles, strict=True)
    ]
    lines.sort(key=lambda line: -line.articles)
    total = int(found.mapped.sum())
    return Week(scope, lines, total, len(articles) - total, articles, stories, members)


def each_week(scope: Scope) -> Iterator[Week]:
    """Every week that the scope touches and that has a tree, whole."""
    trees = WeekTopics.objects.filter(week__range=(monday_of(scope.first_day), scope.last_day))
    for monday in trees.order_by("week").values_list("week", flat=True):
        yield week_of(scope, monday)


def _by_story(columns: StoryColumns, group: np.ndarray, most: int) -> list[np.ndarray]:
    stories, counts = np.unique(columns.story[group], return_counts=True)
    largest = stories[np.argsort(-counts, kind="stable")[:most]]
    return [group[columns.story[group] == story] for story in largest]
