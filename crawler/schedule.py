"""Which source needs crawling now. Every due time is in the database, so any tick may ask."""

from datetime import datetime, timedelta

from django.db.models import Q

from common import clock, guards, leases
from common.backoff import backoff
from crawler import runner
from crawler.models import Backfill, CollectedDay, SkippedPage, Source
from crawler.outlets import outlet_for

DAY = timedelta(days=1)
BASELINE = timedelta(weeks=4)
REFILL_TODAY_AFTER = timedelta(hours=1)


def due_work() -> list[int]:
    """The ids of the sources that have something due and are not being crawled."""
    return [
        source.id
        for source in Source.objects.filter(Q(paused=False) | Q(requested=True))
        if (poll_is_due(source) or _due_backfill(source))
        and not leases.is_held(runner.lease_name(source.id))
    ]


def run_work(source_id: int) -> None:
    """Polls if that is due, else takes a turn at a back-fill, unless another worker has begun."""
    with leases.hold(runner.lease_name(source_id), wait=False) as won:
        source = Source.objects.filter(id=source_id).first()
        if not (won and source):
            return
        if poll_is_due(source):
            run = runner.crawl(source)
            if source.last_success == run.started and not source.paused:
                plan_backfill(source)
        elif backfill := _due_backfill(source):
            runner.crawl(source, backfill)


def retry_now(source: Source) -> None:
    """Ends the source's back-offs, so that a person who asks for a crawl need not wait."""
    now = clock.now()
    SkippedPage.objects.filter(source=source, retry_at__gt=now).update(retry_at=now)
    source.backfills.filter(retry_at__gt=now).update(retry_at=now)


def has_feeds(source: Source) -> bool:
    """Whether there is anything to poll. A source made by an import has no feed at first."""
    return bool(outlet_for(source.parser, source.host).latest()) or source.feeds.exists()


def can_crawl(source: Source) -> bool:
    return guards.may_contact(source.host) and has_feeds(source)


def next_poll(source: Source) -> datetime | None:
    """When the source is next polled, or None if no poll will come by itself."""
    if (source.paused and not source.requested) or not can_crawl(source):
        return None
    if source.requested or not source.last_attempt:
        due = clock.now()
    elif source.failures:
        wait = max(backoff(source.failures), timedelta(minutes=source.interval))
        due = source.last_attempt + wait
    else:
        due = source.scheduled_after(source.last_attempt)
    return max(due, source.wait_until or due)


def poll_is_due(source: Source) -> bool:
    due = next_poll(source)
    return due is not None and due <= clock.now()


def plan_backfill(source: Source) -> None:
    """Plans a back-fill of the days that have ended since the last one.

    That one rule gives a new source its baseline, fills the hole after the machine was off, and
    picks up each morning what yesterday's feeds left out. Today joins in if polls missed a part.
    """
    today = clock.today()
    first = source.filled_until + DAY if source.filled_until else today - BASELINE
    last = today if _today_needs_filling(source) else today - DAY
    if first <= last:
        Backfill.objects.create(source=source, first_day=first, last_day=last, automatic=True)
        Source.objects.filter(id=source.id).update(filled_until=today - DAY)


def _today_needs_filling(source: Source) -> bool:
    today = clock.today()
    if source.feeds_only or not outlet_for(source.parser, source.host).day_listings(today):
        return False
    lately = Q(created__gt=clock.now() - REFILL_TODAY_AFTER)
    planned = source.backfills.filter(lately | Q(days_left__0=today.isoformat()), last_day=today)
    return not (planned.exists() or CollectedDay.listed.filter(source=source, day=today).exists())


def _due_backfill(source: Source) -> Backfill | None:
    now = clock.now()
    if source.paused or source.failures or (source.wait_until and source.wait_until > now):
        return None
    due = source.backfills.filter(state=Backfill.State.ACTIVE).exclude(retry_at__gt=now)
    backfill = due.order_by("-last_day").first()
    return backfill if backfill and can_crawl(source) else None
