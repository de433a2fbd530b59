"""How each source is doing, for the status page and the admin."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import median
from typing import Literal, NamedTuple

from django.db.models import Count, Max, Sum
from django.utils.translation import gettext as _

from common import clock, guards
from crawler import gaps, schedule
from crawler.models import Article, Backfill, CollectedDay, CrawlRun, Feed, SkippedPage, Source

DAY = timedelta(days=1)
HISTORY = timedelta(weeks=4)
STALE_FEED = timedelta(days=7)
LOW_VOLUME = 0.5  # of normal
SMALLEST_NORMAL = 10  # below this, a quiet day is chance


class Verdict(NamedTuple):
    tone: Literal["good", "warn", "bad", "idle"]
    label: str
    advice: str = ""


@dataclass(frozen=True)
class Condition:
    source: Source
    next_poll: datetime | None
    last_poll: CrawlRun | None
    volume: list[int | None]  # articles a day up to today; None for an empty, uncollected one
    normal: int | None  # for a day like yesterday
    read: int  # pages in the last 24 hours, and of those:
    degraded: int
    not_articles: int
    failing_pages: int  # waiting for another attempt
    bad_feeds: list[Feed]
    backfills: list[Backfill]

    @property
    def yesterday(self) -> int:
        return self.volume[-2] or 0

    @property
    def today(self) -> int:
        return self.volume[-1] or 0

    @property
    def verdict(self) -> Verdict:
        source = self.source
        if source.paused:
            return Verdict("idle", _("Paused"))
        if not guards.may_contact(source.host):
            return Verdict("idle", _("Skipped"), _("Mirrors are in use, and it has none."))
        if not self.next_poll:
            return Verdict("warn", _("No feeds"), _("Give it a feed in the admin."))
        if source.failures and self.last_poll:
            if self.last_poll.outcome == CrawlRun.Outcome.REFUSED:
                advice = _("Trendsite never works around a refusal. Ask the outlet, or pause it.")
                return Verdict("bad", _("Refused"), advice)
            return Verdict("bad", _("Failing"), _("It will be tried again by itself."))
        if not source.last_success:
            return Verdict("idle", _("Starting"), _("Its first crawl has not finished yet."))
        if gaps.is_overdue(source):
            return Verdict("bad", _("Overdue"), _("Check that the worker and scheduler run."))
        return self._verdict_on_yield()

    def _verdict_on_yield(self) -> Verdict:
        if self.source.degraded:
            advice = _("Its pages have changed, and are being read by a less exact method.")
            return Verdict("warn", _("Degraded"), advice)
        if self.not_articles > max(self.read / 2, SMALLEST_NORMAL):
            advice = _("Most of its links gave no article. See the skipped pages in the admin.")
            return Verdict("warn", _("Degraded"), advice)
        normal = self.normal or 0
        if normal >= SMALLEST_NORMAL and self.yesterday < LOW_VOLUME * normal:
            return Verdict("warn", _("Low volume"), _("Yesterday had under half the usual."))
        return Verdict("good", _("Working"))


def conditions() -> list[Condition]:
    """Of every source that is switched on or could be."""
    now = clock.now()
    days = clock.days_between(now.date() - HISTORY, now.date())
    articles = Article.objects.filter(day__range=(days[0], days[-1]))
    volume = {(s, d): n for s, d, n in articles.values_list("source", "day").annotate(n=Count("*"))}
    collected = set(CollectedDay.objects.filter(day__gte=days[0]).values_list("source", "day"))
    recent = CrawlRun.objects.filter(started__gte=now - DAY).values_list("source")
    sums = recent.annotate(Sum("added"), Sum("degraded"), Sum("skipped"))
    pages = {source: (added + odd, degraded, odd) for source, added, degraded, odd in sums}
    failing = SkippedPage.objects.filter(retry_at__isnull=False).values_list("source")
    failing_pages = dict(failing.annotate(Count("id")))
    polls = CrawlRun.objects.filter(kind=CrawlRun.Kind.LATEST, finished__isnull=False)
    last_ids = polls.values("source").annotate(last=Max("id")).values("last")
    last_polls = {run.source_id: run for run in CrawlRun.objects.filter(id__in=last_ids)}
    backfills = defaultdict(list)
    for backfill in Backfill.objects.filter(state=Backfill.State.ACTIVE).order_by("-last_day"):
        backfills[backfill.source_id].append(backfill)

    def condition(source: Source) -> Condition:
        counts = {day: volume.get((source.id, day), 0) for day in days}
        known = {day: n for day, n in counts.items() if (source.id, day) in collected}
        read, degraded, not_articles = pages.get(source.id, (0, 0, 0))
        return Condition(
            source=source,
            next_poll=schedule.next_poll(source),
            last_poll=last_polls.get(source.id),
            volume=[n or known.get(day) for day, n in counts.items()],
            normal=_normal(known, days[-2]),
            read=read,
            degraded=degraded,
            not_articles=not_articles,
            failing_pages=failing_pages.get(source.id, 0),
            bad_feeds=[feed for feed in source.feeds.all() if feed.error or _is_stale(feed)],
            backfills=backfills[source.id],
        )

    sources = Source.objects.order_by("paused", "name").prefetch_related("feeds")
    return [
        condition(source) for source in sources if not source.paused or schedule.has_feeds(source)
    ]


def _normal(counts: dict[date, int], day: date) -> int | None:
    """The median of the earlier collected days of its kind, since weekends are quieter."""
    alike = [n for d, n in counts.items() if d < day and (d.weekday() > 4) == (day.weekday() > 4)]
    return round(median(alike)) if alike else None


def _is_stale(feed: Feed) -> bool:
    return bool(feed.checked and feed.silent_since < feed.checked - STALE_FEED)
