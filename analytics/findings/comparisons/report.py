"""Every mention of a search in a period, set against the period before."""

from collections.abc import Collection
from dataclasses import astuple, dataclass, replace
from datetime import date, datetime, timedelta
from itertools import pairwise

import numpy as np

from analytics.findings.comparisons.comparison import LEAST_WITH_BODIES, with_bodies
from analytics.findings.search.matching import Search, indexed
from analytics.findings.search.results import StoryMatches, results
from analytics.findings.stories.headlines import shown_articles
from analytics.methods.ids import among
from analytics.store import intervals, table
from analytics.store.intervals import Step
from analytics.store.scope import Scope
from common import clock
from crawler import gaps
from crawler.models import Source

MAIN_STORIES = 5
DAY = timedelta(days=1)


@dataclass(frozen=True)
class Tally:
    in_headline: int
    in_passing: int  # in the lead or the body only
    articles: int  # on any subject

    @property
    def mentions(self) -> int:
        return self.in_headline + self.in_passing


@dataclass(frozen=True)
class OutletTally:
    id: int
    name: str
    now: Tally
    before: Tally


@dataclass(frozen=True)
class Interval:
    first_day: date
    last_day: date
    tally: Tally


@dataclass(frozen=True)
class Mention:
    id: int
    outlet: str
    title: str
    url: str
    published: datetime | None
    time_known: bool
    in_headline: bool


@dataclass(frozen=True)
class Report:
    scope: Scope
    earlier: Scope
    now: Tally
    before: Tally
    outlets: list[OutletTally]  # with a mention in either period; the one with most first
    step: Step
    intervals: list[Interval]
    stories: list[StoryMatches]
    mention_ids: list[int]  # by outlet, headlines first, then newest first
    excluded_ids: list[int]  # matches of either period that are in no count of mentions
    headline_ids: frozenset[int]
    uncollected: list[date]
    uncollected_before: list[date]
    lacks_bodies: bool  # the full text was asked for, and some outlets have only titles and leads
    waiting: int  # articles not yet indexed

    def mentions(self, ids: Collection[int]) -> list[Mention]:
        """The details of some of `mention_ids` or `excluded_ids`, in the order given."""
        found = shown_articles(ids)
        return [
            Mention(
                a.id,
                a.source.name,
                a.title,
                a.url,
                a.published,
                a.time_known,
                a.id in self.headline_ids,
            )
            for a in (found[id] for id in ids if id in found)
        ]


def period_before(scope: Scope) -> Scope:
    """The period before: as many months if the scope is whole months, or else as many days."""
    first, end = scope.first_day, scope.last_day + DAY
    start = first - (end - first)
    if first.day == end.day == 1:
        year, month = divmod(2 * _months(first) - _months(end), 12)
        start = date(year, month + 1, 1)
    return scope.over(start, first - DAY)


def report(scope: Scope, search: Search, excluded: Collection[int] = ()) -> Report:
    """Builds the report over the scope's whole days."""
    scope = scope.over(scope.first_day, scope.last_day)
    earlier = period_before(scope)
    articles = table.load(replace(scope, start=earlier.start))
    waiting = int((~indexed(articles)).sum())
    matches = search.mask(articles)
    struck = matches & among(articles.id, np.array(list(excluded), int))
    in_title = matches & search.in_titles().mask(articles)
    counted = matches & ~struck
    current = articles.day >= len(earlier.days)

    def tallies(groups: np.ndarray, chosen: np.ndarray, size: int) -> list[Tally]:
        masks = counted & in_title, counted & ~in_title, True
        counts = (np.bincount(groups[chosen & mask], minlength=size).tolist() for mask in masks)
        return [Tally(*row) for row in zip(*counts, strict=True)]

    names = dict(Source.objects.values_list("id", "name"))
    size = max(names, default=0) + 1
    now, before = (tallies(articles.source, part, size) for part in (current, ~current))
    outlets = [
        OutletTally(id, name, now[id], before[id])
        for id, name in names.items()
        if now[id].mentions or before[id].mentions
    ]
    outlets.sort(key=lambda outlet: (-outlet.now.mentions, outlet.name))
    rank = np.zeros(size, int)
    rank[[outlet.id for outlet in outlets]] = range(len(outlets))

    step = intervals.usual_step(scope)
    step = "day" if step == "hour" else step
    edges = [clock.day_of(edge) for edge in intervals.edges(scope, step)]
    offsets = [(edge - articles.first_day).days for edge in edges]
    interval_of_day = np.searchsorted(offsets, np.arange(offsets[-1]), "right") - 1
    course = tallies(interval_of_day[articles.day], current, len(edges) - 1)

    bodies = with_bodies(articles, current) + with_bodies(articles, ~current)
    kept = articles.where(counted & current)
    order = np.lexsort((-kept.moments(), ~in_title[counted & current], rank[kept.source]))
    return Report(
        scope=scope,
        earlier=earlier,
        now=_sum(now),
        before=_sum(before),
        outlets=outlets,
        step=step,
        intervals=[
            Interval(first, end - DAY, tally)
            for (first, end), tally in zip(pairwise(edges), course, strict=True)
        ],
        stories=results(kept, search).main_stories(MAIN_STORIES) if len(kept) else [],
        mention_ids=kept.id[order].tolist(),
        excluded_ids=articles.id[struck].tolist(),
        headline_ids=frozenset(articles.id[in_title].tolist()),
        uncollected=gaps.uncollected_days(scope.first_day, scope.last_day, scope.sources),
        uncollected_before=gaps.uncollected_days(
            earlier.first_day, earlier.last_day, scope.sources
        ),
        lacks_bodies=search.fields == "all" and min(bodies, default=1) < LEAST_WITH_BODIES,
        waiting=waiting,
    )


def _sum(tallies: list[Tally]) -> Tally:
    return Tally(*map(sum, zip(*map(astuple, tallies), strict=True)))


def _months(day: date) -> int:
    return 12 * day.year + day.month - 1
