"""The front page: what is rising in a scope, and the biggest stories that are not."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np

from analytics.methods import events, rising
from analytics.methods.events import Event
from analytics.methods.rising import BASELINE_DAYS, DAY, Rises, Stream
from analytics.queries import table
from analytics.queries.keywords import keyword_texts
from analytics.queries.scope import Scope
from analytics.queries.story_columns import StoryColumns, story_columns
from analytics.queries.story_headlines import Headline, headlines
from analytics.queries.table import ArticleTable
from crawler import clock

MOST_RISING = 10
MOST_ONGOING = 6
MIN_ONGOING_ARTICLES = 3
KEYWORDS_SHOWN = 8
SPARK_DAYS = 14


@dataclass(frozen=True)
class Trend:
    keyword: str  # the one that rose most; empty for an ongoing story
    keywords: list[str]
    story: int  # that of the headline; 0 until it is clustered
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
    def times(self) -> float:
        return self.keyword_articles / self.normal if self.normal else 0.0


@dataclass(frozen=True)
class FrontPage:
    rising: list[Trend]
    ongoing: list[Trend]
    has_baseline: bool
    articles: int


@dataclass(frozen=True)
class _Evidence:
    """A scope's articles and those of the weeks before it, less digests and templates."""

    articles: ArticleTable
    stories: StoryColumns
    moment: np.ndarray  # seconds since the scope began
    seconds: int  # the scope's length, up to the present
    window: np.ndarray  # positions of the scope's own articles
    total: int  # the scope's articles of every kind


def front_page(scope: Scope) -> FrontPage:
    """Uses nothing published after the scope's end."""
    evidence = _gather(scope)
    rises, found = _rising(evidence)
    groups = [evidence.window[event.articles] for event in found]
    ongoing = _biggest_stories(evidence, groups)
    leads: list[Event | None] = [*found, *[None] * len(ongoing)]
    groups += ongoing

    keywords = [
        rises.keyword[event.keywords].tolist() if event and rises else _commonest(evidence, group)
        for event, group in zip(leads, groups, strict=True)
    ]
    texts = keyword_texts({keyword for row in keywords for keyword in row})
    titles = headlines(evidence.articles, evidence.stories, [_core(evidence, g) for g in groups])
    trends = []
    for event, group, ids, title in zip(leads, groups, keywords, titles, strict=True):
        history = _history(evidence, group, ids[0] if event else None)
        normal = float(rises.normal[event.lead]) if event and rises else 0.0
        trends.append(
            Trend(
                keyword=texts[ids[0]] if event else "",
                keywords=_distinct([texts[keyword] for keyword in ids]),
                story=int(evidence.stories.story[evidence.articles.id == title.central.id][0]),
                headline=title,
                article_ids=evidence.articles.id[group].tolist(),
                outlets=len(np.unique(evidence.articles.source[group])),
                keyword_articles=int(rises.articles[event.lead]) if event and rises else 0,
                normal=normal,
                since=_since(evidence, group, history, normal),
                spark=_spark(evidence, history),
            )
        )
    return FrontPage(trends[: len(found)], trends[len(found) :], rises is not None, evidence.total)


def trend_article_ids(scope: Scope, keyword: str) -> list[int]:
    """The articles of the trend that this keyword leads; none if it leads none."""
    trends = front_page(scope).rising
    return next((trend.article_ids for trend in trends if trend.keyword == keyword), [])


def _gather(scope: Scope) -> _Evidence:
    everything = table.load(replace(scope, start=scope.start - timedelta(BASELINE_DAYS)), "head")
    stories = story_columns(everything, as_of=scope.last_day)
    lead_in = int((scope.start - clock.start_of(everything.first_day)).total_seconds())
    moment = everything.moments() - lead_in
    news = ~stories.routine
    return _Evidence(
        articles=everything.where(news),
        stories=stories.where(news),
        moment=moment[news],
        seconds=int((scope.end - scope.start).total_seconds()),
        window=np.flatnonzero(moment[news] >= 0),
        total=int((moment >= 0).sum()),
    )


def _rising(evidence: _Evidence) -> tuple[Rises | None, list[Event]]:
    head = evidence.articles.keywords["head"]
    stream = Stream(head, evidence.articles.source, evidence.moment)
    known = np.flatnonzero(rising.with_history(stream))
    if not len(known) or (len(evidence.window) and stream.moment[known].max() < 0):
        return None, []
    if len(known) < head.size:
        stream = Stream(head.take(known), stream.source[known], stream.moment[known])
    rises = rising.rises(stream, evidence.seconds)
    window = evidence.window
    return rises, events.events(
        rises, head.take(window), evidence.stories.story[window], MOST_RISING
    )


def _biggest_stories(evidence: _Evidence, shown: list[np.ndarray]) -> list[np.ndarray]:
    story = evidence.stories.story
    window = evidence.window
    left = window[~np.isin(story[window], story[np.concatenate([window[:0], *shown])])]
    stories, counts = np.unique(story[left][story[left] > 0], return_counts=True)
    biggest = np.argsort(-counts, kind="stable")[:MOST_ONGOING]
    return [left[story[left] == stories[n]] for n in biggest if counts[n] >= MIN_ONGOING_ARTICLES]


def _core(evidence: _Evidence, group: np.ndarray) -> np.ndarray:
    """The group's largest story, which gives it its headline."""
    story = evidence.stories.story[group]
    stories, counts = np.unique(story, return_counts=True)
    return group[story == stories[counts.argmax()]]


def _commonest(evidence: _Evidence, group: np.ndarray) -> list[int]:
    keywords, counts = np.unique(
        evidence.articles.keywords["head"].take(group).values, return_counts=True
    )
    return keywords[np.argsort(-counts, kind="stable")[: 3 * KEYWORDS_SHOWN]].tolist()


def _distinct(keywords: list[str]) -> list[str]:
    return keywords[:KEYWORDS_SHOWN]


def _history(evidence: _Evidence, group: np.ndarray, keyword: int | None) -> np.ndarray:
    """The group, and the earlier articles with its keyword or, lacking one, of its story."""
    if keyword is None:
        story = evidence.stories.story
        earlier = np.flatnonzero(story == story[group[0]])
    else:
        head = evidence.articles.keywords["head"]
        earlier = head.offsets.searchsorted(np.flatnonzero(head.values == keyword), "right") - 1
    return np.concatenate([earlier[evidence.moment[earlier] < 0], group])


def _since(evidence: _Evidence, group: np.ndarray, history: np.ndarray, normal: float) -> date:
    """The first day of the run above normal that leads up to the group."""
    by_day = np.bincount(evidence.articles.day[history])
    usual = normal * DAY / max(evidence.seconds, DAY)
    day = evidence.articles.day[group].min()
    while day > 0 and by_day[day - 1] > usual + 2 * np.sqrt(usual):
        day -= 1
    return evidence.articles.date_of(day)


def _spark(evidence: _Evidence, history: np.ndarray) -> list[int]:
    days = max(SPARK_DAYS, -(-evidence.seconds // DAY))
    days_back = np.maximum(evidence.seconds - 1 - evidence.moment[history], 0) // DAY
    return np.bincount(days_back, minlength=days)[:days][::-1].tolist()
