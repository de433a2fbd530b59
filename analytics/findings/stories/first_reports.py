"""Which outlet had a story first, as far as the times of publication can tell."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, NamedTuple

import numpy as np

from analytics.findings.stories.headlines import shown_articles
from analytics.store.table import ArticleTable
from crawler.models import Article, CollectedDay

DAY_MINUTES = 24 * 60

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
    # The outlet was not collected on some day since the story began, so it may have been earlier.
    has_gap: bool

    @property
    def hours_and_minutes(self) -> tuple[int, int] | None:
        """The delay, while it is short enough for hours to matter."""
        if self.delay is None or self.delay >= timedelta(days=2):
            return None
        return divmod(self.delay // timedelta(minutes=1), 60)


class _Start(NamedTuple):
    """An outlet first ran the story between these minutes, both included."""

    latest: int
    soonest: int
    place: int

    @property
    def is_exact(self) -> bool:
        return self.soonest == self.latest


def first_reports(news: ArticleTable) -> list[FirstReport]:
    """For one story's articles, without digests and templates: each outlet's first, in order."""
    if not len(news):
        return []
    # Most outlets give no seconds, so a minute is the finest step that can be compared.
    midnight, timed = news.day.astype(np.int64) * DAY_MINUTES, news.second >= 0
    soonest = midnight + np.where(timed, news.second // 60, 0)
    latest = np.where(timed, soonest, midnight + DAY_MINUTES - 1)
    starts = []
    for source in np.unique(news.source):
        own = np.flatnonzero(news.source == source)
        place = own[soonest[own].argmin()]
        starts.append(_Start(int(latest[own].min()), int(soonest[place]), int(place)))
    starts.sort()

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
    began = news.date_of(news.day.min())
    days = CollectedDay.objects.filter(day__range=(began, news.date_of(news.day.max())))
    collected = set(days.filter(partial=False).values_list("source", "day"))
    return [
        any(
            (news.source[start.place], news.date_of(day)) not in collected
            for day in range(news.day.min(), news.day[start.place])
        )
        for start in starts
    ]
