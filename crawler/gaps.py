"""What the dashboard needs to know about gaps in collection."""

from collections.abc import Collection
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, F, QuerySet

from common import clock, guards
from crawler.models import Article, Backfill, CollectedDay, Source

GRACE = timedelta(hours=1)


class BackfillProgress(NamedTuple):
    done: int  # days, summed over sources
    total: int
    reached: date | None  # every source has been gone over back to this day


def uncollected_days(first: date, last: date, source_ids: Collection[int] = ()) -> list[date]:
    """The days on which none of these sources (by default, no source at all) was collected."""
    collected = set(_collected(first, last, source_ids).values_list("day", flat=True).distinct())
    return [day for day in clock.days_between(first, last) if day not in collected]


def partly_collected(uncollected: Collection[date], source_ids: Collection[int] = ()) -> set[date]:
    """Those of these uncollected days that have articles all the same."""
    if not uncollected:
        return set()
    articles = Article.objects.filter(day__range=(min(uncollected), max(uncollected)))
    articles = articles.filter(source__in=source_ids) if source_ids else articles
    return set(uncollected).intersection(
        articles.values_list("day", flat=True).order_by().distinct()
    )


def days_collected(first: date, last: date, source_ids: Collection[int] = ()) -> dict[int, int]:
    """How many of these days each source was collected. One with none is listed if asked for."""
    counts = _collected(first, last, source_ids).values_list("source").annotate(Count("day"))
    known = Source.objects.filter(id__in=source_ids).values_list("id", flat=True)
    return dict.fromkeys(known, 0) | dict(counts)


def _collected(first: date, last: date, source_ids: Collection[int]) -> QuerySet[CollectedDay]:
    rows = CollectedDay.objects.filter(day__range=(first, last))
    # Yesterday may still be waiting for this morning's poll.
    rows = rows.exclude(partial=True, day__lt=clock.today() - timedelta(days=1))
    return rows.filter(source__in=source_ids) if source_ids else rows


def is_overdue(source: Source) -> bool:
    last = source.last_success
    return last is not None and source.scheduled_after(last) + GRACE < clock.now()


def stale_since() -> datetime | None:
    """The last successful poll, if every source that is switched on has missed one since."""
    sources = [source for source in _switched_on() if source.last_success]
    if not all(map(is_overdue, sources)):
        return None
    return max((source.last_success for source in sources if source.last_success), default=None)


def failing_sources() -> list[Source]:
    """The sources that are on, and whose last poll failed or lost most of the news."""
    return [source for source in _switched_on() if source.failures or source.losing]


def state_of_collection() -> str:
    """The state in one word, for a monitor: off, stale, failing or ok."""
    sources = _switched_on()
    if not (settings.CRAWL and sources):
        return "off"
    if stale_since():
        return "stale"
    if any(source.failures or source.losing for source in sources):
        return "failing"
    return "stale" if any(map(is_overdue, sources)) else "ok"


def _switched_on() -> list[Source]:
    return [s for s in Source.objects.filter(paused=False) if guards.may_contact(s.host)]


def backfill_progress() -> BackfillProgress | None:
    """How far the back-fills under way have come, leaving out each morning's look at yesterday."""
    active = Backfill.objects.filter(state=Backfill.State.ACTIVE, source__paused=False)
    backfills = [
        backfill
        for backfill in active.filter(last_day__gt=F("first_day")).select_related("source")
        if backfill.days_left and guards.may_contact(backfill.source.host)
    ]
    if not (backfills and settings.CRAWL):
        return None
    next_day = date.fromisoformat(max(backfill.days_left[0] for backfill in backfills))
    started = next_day < max(backfill.last_day for backfill in backfills)
    return BackfillProgress(
        done=sum(backfill.days_done for backfill in backfills),
        total=sum(backfill.days for backfill in backfills),
        reached=next_day + timedelta(days=1) if started else None,
    )
