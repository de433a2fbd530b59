"""Articles that have outlived the retention window. Expiry is final: no crawl brings text back."""

from datetime import date, timedelta

from django.db.models import F, Max, Q, QuerySet

from common import clock
from crawler.models import Article, ImportEdit, Retention, SkippedPage

LONGEST_STEP = timedelta(days=7)  # how far the window may move in one night without being confirmed


def due() -> QuerySet[Article]:
    """The articles to be emptied now."""
    window = Retention.objects.first()
    if not window or not window.days or awaits_confirmation():
        return Article.objects.none()
    return older_than(window.days)


def awaits_confirmation() -> bool:
    """Whether the window has leapt over articles, as with a wrong clock or an old backup."""
    window = Retention.objects.first()
    if not window or not window.days:
        return False
    leap = clock.today() - window.applied - LONGEST_STEP
    return (
        leap.days > 0
        and older_than(window.days).count() > older_than(window.days + leap.days).count()
    )


def note_applied() -> None:
    if not awaits_confirmation():
        Retention.objects.update(applied=clock.today())


def older_than(days: int) -> QuerySet[Article]:
    """The articles older than this that still have text. Undated ones count from first seen."""
    oldest_kept = clock.today() - timedelta(days=days)
    undated = Q(expired=False, day=None, first_seen__lt=clock.start_of(oldest_kept))
    # `expired` stands in both halves, so that each can use the index of the unexpired.
    return Article.objects.filter(Q(expired=False, day__lt=oldest_kept) | undated)


def empty(ids: list[int]) -> None:
    ImportEdit.objects.filter(article__in=ids).delete()  # they hold the text as it once was
    days = Article.objects.filter(id__in=ids).values("day")
    # A link whose page could not be read has a copy of the lead.
    SkippedPage.objects.filter(day__in=days).exclude(description="").update(description="")
    Article.objects.filter(id__in=ids).update(
        description="", body="", expired=True, revision=F("revision") + 1
    )


def last_expired(first: date, last: date) -> date | None:
    """The latest of these days that has an expired article."""
    expired = Article.objects.filter(expired=True, day__range=(first, last))
    return expired.aggregate(last=Max("day"))["last"]
