"""A run's reads and writes. Spiders call these in a thread: the ORM refuses an event loop."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction

from common import clock
from common.backoff import backoff
from common.text import storable
from crawler.models import Article, Backfill, CrawlRun, SkippedPage, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import BATCH, article_key, store

Reason = SkippedPage.Reason
RETRIES_PER_RUN = 50
LONGEST_PAGE_WAIT = timedelta(days=1)


class Visit(NamedTuple):
    link: ArticleFields
    article: ArticleFields | None = None
    error: str = ""


class Ledger:
    def __init__(self, run: CrawlRun) -> None:
        self.run = run
        self.source = run.source

    def by_key(self, links: Iterable[ArticleFields]) -> dict[str, ArticleFields]:
        """Each article once, by the link that says most about it."""
        chosen: dict[str, ArticleFields] = {}
        for link in links:
            key = article_key(self.source, link.url)
            if key not in chosen or _detail(link) > _detail(chosen[key]):
                chosen[key] = link
        return chosen

    def stored(self, keys: list[str], *, with_text: bool) -> set[str]:
        articles = Article.objects.filter(source=self.source)
        if with_text:
            articles = articles.exclude(body="", expired=False)
        return {
            key
            for batch in _batches(keys)
            for key in articles.filter(key__in=batch).values_list("key", flat=True)
        }

    def unfetched(self, links: list[ArticleFields]) -> tuple[list[ArticleFields], int]:
        """The links to fetch now, newest first, and how many more have failed and must wait."""
        wanted = self.by_key(links)
        for key in self.stored(list(wanted), with_text=True):
            del wanted[key]
        waiting, retries = 0, []
        for batch in _batches(list(wanted)):
            skipped = SkippedPage.objects.filter(source=self.source, key__in=batch)
            for key, retry_at in skipped.values_list("key", "retry_at"):
                link = wanted.pop(key)
                if retry_at and retry_at <= self.run.started:
                    retries.append(link)
                elif retry_at:
                    waiting += 1
        new = sorted(wanted.values(), key=lambda link: link.published or self.run.started)
        return [*reversed(new), *retries], waiting

    def due_retries(self) -> list[ArticleFields]:
        due = SkippedPage.objects.filter(source=self.source, retry_at__lte=self.run.started)
        pages = due.order_by("retry_at")[:RETRIES_PER_RUN]
        return [ArticleFields(url=page.url, published=page.published) for page in pages]

    def store(self, articles: list[ArticleFields]) -> None:
        stored = store(self.source, articles, polled=not self.run.backfill_id)
        self.run.added += stored.added
        self.run.updated += stored.updated
        self.run.degraded += sum(article.degraded for article in articles)

    def record(self, visits: list[Visit]) -> None:
        self.store([visit.article for visit in visits if visit.article])
        by_key = {article_key(self.source, visit.link.url): visit for visit in visits}
        with transaction.atomic():
            earlier = SkippedPage.objects.filter(source=self.source, key__in=by_key)
            attempts = dict(earlier.values_list("key", "attempts"))
            earlier.delete()
            SkippedPage.objects.bulk_create(
                self._skipped(key, visit, reason, attempts.get(key, 0))
                for key, visit in by_key.items()
                if (reason := self._reason_to_skip(key, visit))
            )
            self.run.failed += sum(bool(visit.error) for visit in visits)
            self.run.skipped += sum(not (visit.error or visit.article) for visit in visits)
            self.run.save()

    def is_called_off(self) -> bool:
        """Whether, since we began, an admin has paused, cancelled or asked for a poll instead."""
        before, now = self.source, Source.objects.get(id=self.source.id)
        cancelled = Backfill.objects.filter(runs=self.run, state=Backfill.State.CANCELLED).exists()
        overtaken = self.run.backfill is not None and now.requested and not before.requested
        return cancelled or overtaken or (now.paused and not before.paused)

    def _reason_to_skip(self, key: str, visit: Visit) -> str | None:
        if not visit.article:
            return Reason.FAILED if visit.error else Reason.NOT_ARTICLE
        if article_key(self.source, visit.article.url) != key:
            return Reason.MOVED
        return None if visit.article.body else Reason.NO_TEXT

    def _skipped(self, key: str, visit: Visit, reason: str, attempts: int) -> SkippedPage:
        return SkippedPage(
            source=self.source,
            key=key,
            url=storable(visit.link.url),
            published=visit.link.published,
            reason=reason,
            error=storable(visit.error),
            attempts=attempts + 1,
            retry_at=clock.now() + backoff(attempts, LONGEST_PAGE_WAIT) if visit.error else None,
        )


def _detail(link: ArticleFields) -> tuple[bool, ...]:
    return bool(link.description), bool(link.section), bool(link.published)


def _batches(keys: list[str]) -> list[list[str]]:
    return [keys[start : start + BATCH] for start in range(0, len(keys), BATCH)]
