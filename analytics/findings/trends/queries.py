"""Trends: what is rising in a scope, and the biggest stories that are not."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np

from analytics.findings.keywords.choice import names_an_event
from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.stories.headlines import Headline, headlines
from analytics.findings.trends.labels import Group, describing_keywords
from analytics.findings.trends.period import Period
from analytics.findings.trends.weeks import Weeks
from analytics.methods import events
from analytics.methods.events import Event
from analytics.methods.rising import Rises
from analytics.store.scope import Scope
from analytics.store.story_columns import StoryColumns
from analytics.store.table import ArticleTable

MOST_RISING = 10
MOST_ONGOING = 6
MIN_ONGOING_ARTICLES = 3
MIN_LASTING_ARTICLES = 8
NEXT_TO_NONE = 0.2  # articles


@dataclass(frozen=True)
class Rise:
    keyword: str
    keyword_articles: int  # with it in the title or lead, from sources that have a baseline
    normal: float  # how many of those would be usual

    @property
    def is_new(self) -> bool:
        return self.normal < NEXT_TO_NONE

    @property
    def times(self) -> float:
        return self.keyword_articles / self.normal if self.normal else 0.0


@dataclass(frozen=True)
class Trend(Rise):
    """Its keyword is the one that rose most; empty for a story that is big but not above normal."""

    keywords: list[str]
    story: int  # that of the headline; 0 until it is clustered
    headline: Headline
    article_ids: list[int]
    outlets: int
    since: date
    spark: list[int]  # articles in each 24 hours up to the scope's end

    @property
    def articles(self) -> int:
        return len(self.article_ids)


@dataclass(frozen=True)
class FrontPage:
    rising: list[Trend]
    ongoing: list[Trend]
    has_baseline: bool
    articles: int


class _Row(NamedTuple):
    group: Group
    typical: np.ndarray  # those of its articles that may give it its headline
    keyword: int = 0
    keyword_articles: int = 0
    normal: float = 0.0


def front_page(scope: Scope) -> FrontPage:
    """Uses nothing published after the scope's end."""
    period = Period.load(scope)
    window, stories, weeks, rises = period.news, period.stories, period.weeks, period.rises
    rising, ongoing = _events(rises, weeks, window, stories, scope) if rises else ([], [])
    ongoing += _biggest_stories(weeks, window, stories, [row.group for row in rising + ongoing])
    rows = rising + ongoing[:MOST_ONGOING]

    texts = keyword_texts(row.keyword for row in rows)
    trends = []
    keywords = describing_keywords(window, [row.group for row in rows])
    titles = headlines(window, stories, [row.typical for row in rows])
    for row, words, title in zip(rows, keywords, titles, strict=True):
        story = int(stories.story[window.id == title.central.id][0])
        ids = window.id[row.group.articles]
        history = weeks.history(ids, row.keyword, story)
        trends.append(
            Trend(
                keyword=texts.get(row.keyword, ""),
                keywords=words,
                story=story,
                headline=title,
                article_ids=ids.tolist(),
                outlets=len(np.unique(window.source[row.group.articles])),
                keyword_articles=row.keyword_articles,
                normal=row.normal,
                since=weeks.since(history, row.normal),
                spark=weeks.spark(history),
            )
        )
    total = len(period.articles)
    return FrontPage(trends[: len(rising)], trends[len(rising) :], rises is not None, total)


def _events(
    rises: Rises, weeks: Weeks, window: ArticleTable, stories: StoryColumns, scope: Scope
) -> tuple[list[_Row], list[_Row]]:
    """Those that rise, and those that go on."""
    seen = events.Window(window.head, stories.story, window.source)
    found = [(event.fading, _of_event(event, rises)) for event in _found(rises, seen)]
    rising = [row for fading, row in found if not fading][:MOST_RISING]
    ongoing = [row for fading, row in found if fading]
    if lasting := weeks.rises_over_months(scope):
        ongoing += _lasting_events(lasting, seen, [row.group for row in rising + ongoing])
    return rising, ongoing


def _found(rises: Rises, window: events.Window) -> list[Event]:
    texts = keyword_texts(rises.keyword[rises.score >= events.THRESHOLD][: events.MOST_KEYWORDS])
    return events.events(rises, window, {id for id, text in texts.items() if names_an_event(text)})


def _of_event(event: Event, rises: Rises) -> _Row:
    # What is new today counts twice, so that the fifth day does not read like the first.
    weights = (rises.score + rises.novelty)[event.keywords]
    group = Group(event.articles, rises.keyword[event.keywords], weights)
    typical = event.articles[event.typicality >= np.median(event.typicality)]
    lead = event.lead
    return _Row(
        group,
        typical,
        int(rises.keyword[lead]),
        int(rises.articles[lead]),
        float(rises.normal[lead]),
    )


def _lasting_events(rises: Rises, window: events.Window, shown: list[Group]) -> list[_Row]:
    """Large events that have gone on for so long that they are the last weeks' normal."""
    taken = np.zeros(len(window.story), bool)
    for group in shown:
        taken[group.articles] = True
    rows = []
    for event in sorted(_found(rises, window), key=lambda event: -len(event.articles)):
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
    sizes, lifetime = size_of[ids], np.bincount(weeks.stories.story)[ids]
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
        rows.append(_Row(Group(articles, keywords, weights), articles))
    return rows
