"""Each source's figures, for the status page. `condition` judges them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import median

from django.db.models import Count, Max, Sum

from common import clock
from crawler import schedule
from crawler.models import Article, Backfill, CollectedDay, CrawlRun, Feed, SkippedPage, Source

DAY = timedelta(days=1)
HISTORY = timedelta(weeks=4)
STALE_FEED = timedelta(days=7)


@dataclass(frozen=True)
class Figures:
    source: Source
    next_poll: datetime | None
    last_poll: CrawlRun | None
    volume: list[int | None]  # articles a day up to today; None for an empty, uncollected one
    normal: int | None  # for a day like yesterday
    read: int  # whole articles in the last 24 hours, and of those:
    degraded: int
    failing_pages: int  # waiting for another attempt
    bad_feeds: list[Feed]
    backfills: list[Backfill]

    @property
    def yesterday(self) -> int:
        return self.volume[-2] or 0

    @property
    def today(self) -> int:
        return self.volume[-1] or 0


def of_sources() -> list[Figures]:
    """The figures of every source that is switched on or could be."""
    now = clock.now()
    days = clock.days_between(now.date() - HISTORY, now.date())
    articles = Article.objects.filter(day__range=(days[0], days[-1]))
    volume = {(s, d): n for s, d, n in articles.values_list("source", "day").annotate(n=Count("*"))}
    collected = set(CollectedDay.objects.filter(day__gte=days[0]).values_list("source", "day"))
    recent = CrawlRun.objects.filter(started__gte=now - DAY).values_list("source")
    sums = recent.annotate(Sum("added"), Sum("whole"), Sum("degraded"))
    pages = {source: counts for source, *counts in sums}
    failing = SkippedPage.objects.filter(
        retry_at__isnull=False, attempts__gt=0, source__feeds_only=False
    )
    failing_pages = dict(failing.values_list("source").annotate(Count("id")))
    polls = CrawlRun.objects.filter(kind=CrawlRun.Kind.LATEST, finished__isnull=False)
    last_ids = polls.values("source").annotate(last=Max("id")).values("last")
    last_polls = {run.source_id: run for run in CrawlRun.objects.filter(id__in=last_ids)}
    backfills = defaultdict(list)
    for backfill in Backfill.objects.filter(state=Backfill.State.ACTIVE).order_by("-last_day"):
        backfills[backfill.source_id].append(backfill)

    def figures(source: Source) -> Figures:
        counts = {day: volume.get((source.id, day), 0) for day in days}
        known = {day: n for day, n in counts.items() if (source.id, day) in collected}
        added, whole, degraded = pages.get(source.id, (0, 0, 0))
        return Figures(
            source=source,
            next_poll=schedule.next_poll(source),
            last_poll=last_polls.get(source.id),
            volume=[n or known.get(day) for day, n in counts.items()],
            normal=_normal(known, days[-2]),
            read=added if source.feeds_only else whole,
            degraded=degraded,
            failing_pages=failing_pages.get(source.id, 0),
            bad_feeds=[feed for feed in source.feeds.all() if feed.error or _is_stale(feed)],
            backfills=backfills[source.id],
        )

    sources = Source.objects.order_by("paused", "name").prefetch_related("feeds")
    return [
        figures(source) for source in sources if not source.paused or schedule.has_feeds(source)
    ]


def _normal(counts: dict[date, int], day: date) -> int | None:
    """The usual count: the median of the earlier collected weekdays, or else weekend days."""
    alike = [n for d, n in counts.items() if d < day and (d.weekday() > 4) == (day.weekday() > 4)]
    return round(median(alike)) if alike else None


def _is_stale(feed: Feed) -> bool:
    return bool(feed.checked and feed.silent_since < feed.checked - STALE_FEED)
