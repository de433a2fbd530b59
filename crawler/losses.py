"""Compares the articles that a source listed with those stored whole, to judge days and health."""

from collections import Counter
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from crawler.models import Article, CollectedDay, CrawlRun, Feed, SkippedPage, Source

Reason = SkippedPage.Reason
TOLERATED = 0.1  # of the links, for faults
MOST = 0.5
LATEST_LINKS = 10  # few, so that an outage shows within a poll or two


class PageLoss(NamedTuple):
    most: bool
    example: SkippedPage  # of the commonest reason


def missing_pages(source: Source) -> QuerySet[SkippedPage]:
    """The pages still to be fetched. A source set to feeds only has none."""
    pages = SkippedPage.objects.filter(source=source, retry_at__isnull=False)
    return pages.none() if source.feeds_only else pages


def short_days(source: Source) -> set[date]:
    """The days of which too many articles are not stored whole."""
    rows = missing_pages(source).exclude(day=None).values("day")
    counts = rows.annotate(
        missing=Count("id"),
        faults=Count("id", filter=~Q(reason__in=SkippedPage.ORDINARY)),
        unstored=Count("id", filter=Q(title="") & ~Q(reason=Reason.NO_TEXT)),
    )
    # Not filtered by source, or SQLite would read all of the source's articles.
    articles = Article.objects.filter(day__in=rows).values_list("source", "day")
    stored = {day: n for owner, day, n in articles.annotate(Count("id")) if owner == source.id}
    short = set()
    for row in counts:
        links = stored.get(row["day"], 0) + row["unstored"]
        if row["faults"] > TOLERATED * links or row["missing"] > MOST * links:
            short.add(row["day"])
    return {day for day in short if day}


def review_days(source: Source) -> None:
    """Take back the days that are short of articles, and give back those that no longer are."""
    short, days = short_days(source), CollectedDay.listed.filter(source=source)
    days.filter(day__in=short, short=False).update(short=True)
    has_articles = Exists(Article.objects.filter(source=source, day=OuterRef("day")))
    days.filter(has_articles, short=True).exclude(day__in=short).update(short=False)


def page_loss(source: Source) -> PageLoss | None:
    """The loss among the pages of the latest polls, or None if it is tolerable."""
    polls = source.runs.filter(kind=CrawlRun.Kind.LATEST, links__gt=0, finished__isnull=False)
    latest = polls.order_by("-id").values_list("started", "links")[:LATEST_LINKS]
    links_met = dict(latest)
    pages = missing_pages(source).filter(since__in=links_met)
    counts = list(pages.values_list("since", "reason").annotate(Count("id")))

    # Each poll stands for as many of the latest links as it met, at its own rate of loss.
    sample, lost = 0, Counter[str]()
    for started, links in links_met.items():
        reasons = {reason: n for since, reason, n in counts if since == started}
        tried = links - reasons.pop(Reason.WAITING, 0)
        if (weight := min(tried, LATEST_LINKS - sample)) > 0:
            sample += weight
            lost.update({reason: 100 * weight * n // tried for reason, n in reasons.items()})
    most = lost.total() > MOST * 100 * sample
    if not most:
        lost = Counter({r: n for r, n in lost.items() if r not in SkippedPage.ORDINARY})
    if lost.total() <= TOLERATED * 100 * sample:
        return None
    example = pages.filter(reason=lost.most_common(1)[0][0]).order_by("id").last()
    return PageLoss(most, example) if example else None


def most_are_broken(feeds: Collection[Feed]) -> bool:
    broken = sum(bool(feed.error) for feed in feeds)
    return broken > 0 and broken >= MOST * len(feeds)


def heavy_loss(source: Source) -> str:
    """An example of the fault, if most of its news is not coming in."""
    feeds = list(source.feeds.defer("seen").order_by("id"))
    if most_are_broken(feeds):
        return next(feed.error for feed in feeds if feed.error)
    loss = page_loss(source)
    return loss.example.error if loss and loss.most else ""
