"""Takes back the times that were stored while the clock was fast, so that their work is due now.

Only the bookkeeping of work is changed, never an article: it may be this clock that is wrong.
"""

import logging
from datetime import date, timedelta
from typing import Any

from axes.models import AccessAttempt
from django.db.models import Exists, Model, OuterRef, QuerySet

from analytics.findings.names.models import LearnedVariants
from analytics.models import LearnedLexicon, StageRecord, StaleDay
from common import clock
from common.models import Incident
from crawler.models import Article, Backfill, CollectedDay, CrawlRun, Feed, SkippedPage, Source
from trendsite.alerts import monthly
from trendsite.models import Delivery, SavedReport, Subscription, Watch

SKEW = timedelta(minutes=10)  # between the clocks of one installation's machines
LONGEST_WAIT = timedelta(days=1)
LONGEST_ASKED_WAIT = timedelta(days=7)  # by a site's Retry-After, or for a weekly briefing

log = logging.getLogger(__name__)


def take_back() -> None:
    now = clock.now()
    yesterday = now - timedelta(days=1)
    # Each field, how far ahead it can rightly be, and what it becomes if it is further.
    fields: list[tuple[type[Model], str, timedelta, Any]] = [
        (Source, "last_attempt", timedelta(), None),
        (Source, "last_success", timedelta(), None),
        (Source, "wait_until", LONGEST_ASKED_WAIT, None),
        (Source, "filled_until", timedelta(), None),
        (Feed, "checked", timedelta(), None),
        (Feed, "newest", timedelta(), now),  # a poll takes only the links of the newest days
        (Backfill, "retry_at", LONGEST_WAIT, now),
        (SkippedPage, "retry_at", LONGEST_WAIT, now),
        (SkippedPage, "since", timedelta(), yesterday),
        (CrawlRun, "started", timedelta(), yesterday),
        (StageRecord, "finished", timedelta(), yesterday),
        (StageRecord, "failed", timedelta(), yesterday),
        (StaleDay, "retry_at", LONGEST_WAIT, now),
        (LearnedLexicon, "learned", timedelta(), yesterday),
        (LearnedVariants, "learned", timedelta(), yesterday),
        (Watch, "since", timedelta(), now),
        (Watch, "checked", timedelta(), None),
        (Delivery, "due", LONGEST_WAIT, now),
        (Delivery, "created", timedelta(), yesterday),
        (Subscription, "due", LONGEST_ASKED_WAIT, now),
        (SavedReport, "mail_due", timedelta(days=32), monthly.next_time()),
        (Incident, "first", timedelta(), yesterday),
        (Incident, "last", timedelta(), yesterday),
        (AccessAttempt, "attempt_time", timedelta(), yesterday),
    ]
    for model, field, ahead, value in fields:
        rows = model._default_manager.filter(**{f"{field}__gt": now + ahead + SKEW})
        if _found(rows):
            rows.update(**{field: value})
    for rows in _days_to_come(clock.day_of(now + SKEW)):
        if _found(rows):
            rows.delete()


def _days_to_come(today: date) -> list[QuerySet[Any]]:
    """Automatic back-fills of days that have not come, and the empty days that they collected."""
    articles = Article.objects.filter(source=OuterRef("source"), day=OuterRef("day"))
    return [
        Backfill.objects.filter(automatic=True, last_day__gt=today),
        CollectedDay.listed.filter(~Exists(articles), day__gt=today),
    ]


def _found(rows: QuerySet[Any]) -> bool:
    """Whether there are such rows. Ask first: even a write to no row waits for SQLite's lock."""
    if found := rows.exists():
        log.warning("%s had times in the future. Check the clock.", rows.model.__name__)
    return found
