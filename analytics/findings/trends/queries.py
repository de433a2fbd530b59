"""The front page: what is rising in a scope, and the biggest stories that are not."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np

from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.stories.headlines import Headline
from analytics.findings.trends.labels import Group, labels
from analytics.findings.trends.weeks import Weeks, with_baseline
from analytics.methods import events
from analytics.methods.events import Event
from analytics.methods.rising import Rises
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import StoryColumns, story_columns
from analytics.store.table import ArticleTable

MOST_RISING = 10
MOST_ONGOING = 6
MIN_ONGOING_ARTICLES = 3
MIN_LASTING_ARTICLES = 8
NEXT_TO_NONE = 0.2  # articles


@dataclass(frozen=True)
class Trend:
    keyword: str  # the one that rose most; empty for a story that is big but not above normal
    keywords: list[str]
    story: int  # that of the headline; 0 until it is clustered
    story_share: float  # of its articles that are in that story
    headline: Headline
    article_ids: list[int]
    outlets: int
    keyword_articles: int  # with `keyword` in the title or lead, from sources that have a baseline
    normal: float  # how many of those would be usual
    since: date
    spark: list[int]  # articles in each 24 hours up to the scope's end

    @property
    def articles(self) -> int:
        return len(self.article_ids)

    @property
    def is_new(self) -> bool:
        return bool(self.keyword) and self.normal < NEXT_TO_NONE

    @property
    def times(self) -> float:
        return self.keyword_articles / self.normal if self.normal else 0.0


@dataclass(frozen=True)
class FrontPage:
    rising: list[Trend]
    ongoing: list[Trend]
    has_baseline: bool
    articles: int


class _Row(NamedTuple):
    group: Group
    keyword: int = 0
    keyword_articles: int = 0
    normal: float = 0.0


def front_page(scope: Scope) -> FrontPage:
    """Uses nothing published after the scope's end."""
    return front_page_of(load_for_trends(scope), scope)


def load_for_trends(scope: Scope) -> ArticleTable:
    """The scope's articles and those of the weeks before it, with "head" and "top"."""
    return table.load(with_baseline(scope))


def front_page_of(articles: ArticleTable, scope: Scope) -> FrontPage:
    """For a caller that has another use for `load_for_trends(scope)`."""
    stories = story_columns(articles, as_of=scope.last_day)
    weeks = Weeks.of(articles, stories, scope)
    inside = articles.within(scope)
    total, news = int(inside.sum()), inside & ~stories.routine
    window, stories = articles.where(news), stories.where(news)

    rises = weeks.rises()
    rising, ongoing = _events(rises, weeks, window, stories, scope) if rises else ([], [])
    ongoing += _biggest_stories(weeks, window, stories, [row.group for row in rising + ongoing])
    rows = rising + ongoing[:MOST_ONGOING]

    texts = keyword_texts(row.keyword for row in rows)
    trends = []
    for row, label in zip(rows, labels(window, stories, [row.group for row in rows]), strict=True):
        story = int(stories.story[window.id == label.headline.central.id][0])
        ids = window.id[row.group.articles]
        history = weeks.history(ids, row.keyword, story)
        trends.append(
            Trend(
                keyword=texts.get(row.keyword, ""),
                keywords=label.keywords,
                story=story,
                story_share=float(np.mean(stories.story[row.group.articles] == story)),
                headline=label.headline,
                article_ids=ids.tolist(),
                outlets=len(np.unique(window.source[row.group.articles])),
                keyword_articles=row.keyword_articles,
                normal=row.normal,
                since=weeks.since(history, row.normal),
                spark=weeks.spark(history),
            )
        )
    return FrontPage(trends[: len(rising)], trends[len(rising) :], rises is not None, total)


def _events(
    rises: Rises, weeks: Weeks, window: ArticleTable, stories: StoryColumns, scope: Scope
) -> tuple[list[_Row], list[_Row]]:
    """Those that rise, and those that go on."""
    seen = events.Window(window.head, stories.story, window.source)
    found = [(event.fading, _of_event(event, rises)) for event in events.events(rises, seen)]
    rising = [row for fading, row in found if not fading][:MOST_RISING]
    ongoing = [row for fading, row in found if fading]
    if lasting := weeks.rises_over_months(scope):
        ongoing += _lasting_events(lasting, seen, [row.group for row in rising + ongoing])
    return rising, ongoing


def _of_event(event: Event, rises: Rises) -> _Row:
    # What is new today counts twice, so that the fifth day does not read like the first.
    weights = (rises.score + rises.novelty)[event.keywords]
    group = Group(event.articles, event.typicality, rises.keyword[event.keywords], weights)
    lead = event.lead
    return _Row(
        group, int(rises.keyword[lead]), int(rises.articles[lead]), float(rises.normal[lead])
    )


def _lasting_events(rises: Rises, window: events.Window, shown: list[Group]) -> list[_Row]:
    """Large events that have gone on for so long that they are the last weeks' normal."""
    taken = np.zeros(len(window.story), bool)
    for group in shown:
        taken[group.articles] = True
    rows = []
    for event in sorted(events.events(rises, window), key=lambda event: -len(event.articles)):
        free = ~taken[event.articles]
        if free.sum() >= MIN_LASTING_ARTICLES and free.mean() > 0.5:
            rest = event._replace(articles=event.articles[free], typicality=event.typicality[free])
            rows.append(_of_event(rest, rises))
    return rows


def _biggest_stories(
    weeks: Weeks, window: ArticleTable, stories: StoryColumns, shown: list[Group]
) -> list[_Row]:
    """Those with no article in a row above, by their size now and over the weeks."""
    size_of = np.bincount(stories.story, minlength=1)
    size_of[0] = 0
    for group in shown:
        size_of[stories.story[group.articles]] = 0
    ids = np.flatnonzero(size_of >= MIN_ONGOING_ARTICLES)
    sizes, lifetime = size_of[ids], np.bincount(weeks.story)[ids]
    rows: list[_Row] = []
    for id in ids[np.argsort(-sizes * np.log1p(lifetime), kind="stable")]:
        if len(rows) == MOST_ONGOING:
            break
        articles = np.flatnonzero(stories.story == id)
        if events.lone_outlet(window.source, articles) and len(articles) < MIN_LASTING_ARTICLES:
            continue
        held = window.at(articles).head.values
        keywords, counts = np.unique(held, return_counts=True)
        keywords, counts = keywords[counts > 1], counts[counts > 1]
        weights = counts * np.log1p(len(window) / window.tally("head").of(keywords))
        rows.append(_Row(Group(articles, stories.centrality[articles] + 0.01, keywords, weights)))
    return rows
