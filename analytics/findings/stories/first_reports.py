"""Which outlet had a story first, as far as the times of publication can tell."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, NamedTuple

import numpy as np

from analytics.findings.stories.headlines import shown_articles
from analytics.methods.breaking import moment_of_breaking
from analytics.store.table import ArticleTable
from crawler.models import Article, CollectedDay

DAY_MINUTES = 24 * 60
FOLLOWING_DAYS = 3  # a later article is about what came of the event, and no report of it

Standing = Literal[
    "first",  # certainly ahead of all the others
    "first timed",  # ahead of all that give a time, but another may have been earlier that day
    "level",  # in the same minute as the earliest
    "behind",  # certainly later than the earliest
    "unknown",  # on the earliest's day, with no time
]


@dataclass(frozen=True)
class FirstReport:
    article: Article
    standing: Standing
    # Behind the first in the list: the delay if both times are known, and the calendar days.
    delay: timedelta | None
    days: int
    # The outlet was not collected on some day since the event broke, so it may have been earlier.
    has_gap: bool

    @property
    def hours_and_minutes(self) -> tuple[int, int] | None:
        """The delay, while it is short enough for hours to matter."""
        if self.delay is None or self.delay >= timedelta(days=2):
            return None
        return divmod(self.delay // timedelta(minutes=1), 60)


class _Start(NamedTuple):
    """When an outlet first ran the story: between these minutes, both included."""

    latest: int
    soonest: int
    place: int

    @property
    def is_exact(self) -> bool:
        return self.soonest == self.latest


def first_report_ids(news: ArticleTable) -> list[int]:
    """The articles of `first_reports`, found without a query."""
    return [int(news.id[start.place]) for start in _starts(news)]


def first_reports(news: ArticleTable) -> list[FirstReport]:
    """For one story's articles, without digests and templates: each outlet's first, in order.

    They count from when the event broke. A story that had no such moment has none.
    """
    starts = _starts(news)
    if not starts:
        return []
    articles = shown_articles(news.id[[start.place for start in starts]].tolist())
    gaps = _gaps(news, starts)
    lead = starts[0]
    return [
        FirstReport(
            article=articles[news.id[start.place]],
            standing=_standing(start, starts),
            delay=timedelta(minutes=start.latest - lead.latest)
            if start.is_exact and lead.is_exact
            else None,
            days=int(news.day[start.place] - news.day[lead.place]),
            has_gap=has_gap,
        )
        for start, has_gap in zip(starts, gaps, strict=True)
    ]


def _starts(news: ArticleTable) -> list[_Start]:
    # Most outlets give no seconds, so a minute is the finest step that can be compared.
    midnight, timed = news.day.astype(np.int64) * DAY_MINUTES, news.second >= 0
    soonest = midnight + np.where(timed, news.second // 60, 0)
    latest = np.where(timed, soonest, midnight + DAY_MINUTES - 1)
    times = (soonest + latest) / 2 / DAY_MINUTES
    broke = moment_of_breaking(times, news.source)
    if broke is None:
        return []
    since = (times >= broke) & (times <= broke + FOLLOWING_DAYS)
    starts = []
    for source in np.unique(news.source[since]):
        own = np.flatnonzero(since & (news.source == source))
        place = own[soonest[own].argmin()]
        starts.append(_Start(int(latest[own].min()), int(soonest[place]), int(place)))
    return sorted(starts)


def _standing(start: _Start, starts: list[_Start]) -> Standing:
    rivals = [other for other in starts if other != start and other.soonest <= start.latest]
    if start.soonest > starts[0].latest:
        return "behind"
    if not rivals:
        return "first"
    if not start.is_exact:
        return "unknown"
    return "level" if any(rival.is_exact for rival in rivals) else "first timed"


def _gaps(news: ArticleTable, starts: list[_Start]) -> list[bool]:
    began = news.day[[start.place for start in starts]].min()
    days = CollectedDay.objects.filter(day__range=(news.date_of(began), news.span()[1]))
    collected = set(days.filter(partial=False).values_list("source", "day"))
    return [
        any(
            (news.source[start.place], news.date_of(day)) not in collected
            for day in range(began, news.day[start.place])
        )
        for start in starts
    ]
