"""A run's reads and writes. Spiders call these in a thread: the ORM refuses an event loop."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_noop as _

from common import clock
from common.backoff import backoff
from common.problems import Problem
from common.text import storable
from crawler import losses
from crawler.models import Article, Backfill, CrawlRun, SkippedPage, Source
from crawler.outlets.fields import MAX_LENGTHS, ArticleFields, is_plausible
from crawler.sections import filed_under
from crawler.store import BATCH, article_key, store

Reason = SkippedPage.Reason
MOST_RETRIES = 5_000  # in one run
LONGEST_PAGE_WAIT = timedelta(days=1)
PATIENCE = timedelta(days=3)  # with a page that the site says is gone, closed or without text


class Visit(NamedTuple):
    link: ArticleFields
    article: ArticleFields | None = None
    reason: str = ""  # why there is no article
    error: str = ""


class RunRecords:
    """Stores what one crawl run finds, and remembers the links that it has yet to fetch."""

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

    def days_of(self, links: list[ArticleFields]) -> list[date]:
        """When the stored articles behind these links were published."""
        dated = Article.objects.filter(source=self.source).exclude(day=None)
        rows = (dated.filter(key__in=keys) for keys in _batches(list(self.by_key(links))))
        return [day for some in rows for day in some.values_list("day", flat=True) if day]

    def expect(self, links: list[ArticleFields], day: date | None) -> list[ArticleFields]:
        """The links to fetch now: new ones, newest first, and then those due another attempt.

        They are written down first, so that none is lost if the run ends and the feed moves on.
        """
        wanted = self.by_key(links)
        for key in self.stored(list(wanted), with_text=True):
            del wanted[key]
        pages = self._pages(list(wanted))
        new = [self._waiting(key, link, day) for key, link in wanted.items() if key not in pages]
        SkippedPage.objects.bulk_create(new, ignore_conflicts=True)
        self.run.links += len(new)
        due = [p for p in [*new, *pages.values()] if p.retry_at and p.retry_at <= self.run.started]
        due.sort(key=lambda page: (-page.attempts, page.published or self.run.started))
        return [wanted[page.key] for page in reversed(due)]

    def due_retries(self) -> list[ArticleFields]:
        due = losses.missing_pages(self.source).filter(retry_at__lte=self.run.started)
        # A back-fill comes back to its own links, unless it is cancelled.
        polls = self.source.runs.filter(kind=CrawlRun.Kind.LATEST).values("started")
        due = due.filter(Q(attempts__gt=0) | Q(since__in=polls))
        pages = {page.key: page for page in due.order_by("attempts", "-id")[:MOST_RETRIES]}
        filled = self.stored(list(pages), with_text=True)  # by an import, for instance
        for batch in _batches(list(filled)):
            due.filter(key__in=batch).delete()
        return [_link(page) for key, page in pages.items() if key not in filled]

    def store(self, articles: list[ArticleFields]) -> None:
        stored = store(self.source, articles, polled=not self.run.backfill_id)
        self.run.added += stored.added
        self.run.updated += stored.updated
        self.run.degraded += sum(article.degraded for article in articles)

    def keep(self, links: Iterable[ArticleFields]) -> None:
        """Store what the links say of articles whose pages could not be had."""
        titled = self.by_key(link for link in links if link.title)
        known = self.stored(list(titled), with_text=False)
        self.store([link for key, link in titled.items() if key not in known])

    def record(self, visits: list[Visit]) -> None:
        by_key = self._under_known_keys({article_key(self.source, v.link.url): v for v in visits})
        articles = [self._filed(v.article, v.link) for v in by_key.values() if v.article]
        self.store(articles)
        self.keep(visit.link for visit in visits if not visit.article)
        self.run.whole += sum(bool(article.body) for article in articles)
        misses = [visit.reason for visit in visits if not visit.article]
        not_articles = misses.count(Reason.GONE) + misses.count(Reason.NOT_ARTICLE)
        self.run.skipped += not_articles
        self.run.failed += len(misses) - not_articles
        with transaction.atomic():
            done = []
            for key, page in self._pages(list(by_key)).items():
                if not self._note_attempt(page, by_key[key]):
                    done.append(page.id)
            SkippedPage.objects.filter(id__in=done).delete()
            self.run.save()

    def is_called_off(self) -> bool:
        """Whether, since we began, an admin has paused, cancelled or asked for a poll instead."""
        before, now = self.source, Source.objects.get(id=self.source.id)
        cancelled = Backfill.objects.filter(runs=self.run, state=Backfill.State.CANCELLED).exists()
        overtaken = self.run.backfill is not None and now.requested and not before.requested
        return cancelled or overtaken or (now.paused and not before.paused)

    def _filed(self, article: ArticleFields, link: ArticleFields) -> ArticleFields:
        return replace(article, section=filed_under(self.source, article.section, link.section))

    def _pages(self, keys: list[str]) -> dict[str, SkippedPage]:
        pages = SkippedPage.objects.filter(source=self.source)
        return {page.key: page for some in _batches(keys) for page in pages.filter(key__in=some)}

    def _waiting(self, key: str, link: ArticleFields, day: date | None) -> SkippedPage:
        published = link.published if link.published and is_plausible(link.published) else None
        names = ("url", "title", "description", "section")
        return SkippedPage(
            source=self.source,
            key=key,
            **{name: storable(getattr(link, name)[: MAX_LENGTHS[name]]) for name in names},
            published=published,
            time_known=link.time_known,
            day=day or clock.day_of(published or self.run.started),
            since=self.run.started,
            reason=Reason.WAITING,
            retry_at=self.run.started,
        )

    def _under_known_keys(self, visits: dict[str, Visit]) -> dict[str, Visit]:
        """Files a page that gives another address under its link's key, if that is stored."""
        moved = {
            key: (own, visit.article)
            for key, visit in visits.items()
            if visit.article and (own := article_key(self.source, visit.article.url)) != key
        }
        known = self.stored([*moved, *(own for own, _page in moved.values())], with_text=False)
        return visits | {
            key: Visit(visits[key].link, replace(article, url=visits[key].link.url))
            for key, (own, article) in moved.items()
            if key in known and own not in known
        }

    def _note_attempt(self, page: SkippedPage, visit: Visit) -> bool:
        """Records an attempt at a page, and says whether the link must still be remembered."""
        if not visit.article:
            page.reason, page.error = visit.reason, visit.error
        elif article_key(self.source, visit.article.url) != page.key and visit.article.body:
            page.reason, page.error = Reason.MOVED, ""
        elif not visit.article.body:
            page.reason = Reason.NO_TEXT
            page.error = Problem(_("%(url)s has a title but no text"), url=page.url)
        else:
            return False
        wait = backoff(page.attempts, LONGEST_PAGE_WAIT)
        page.retry_at = None if self._is_final(page) else clock.now() + wait
        page.attempts += 1
        page.save(update_fields=["reason", "error", "attempts", "retry_at"])
        return True

    def _is_final(self, page: SkippedPage) -> bool:
        """Whether to give a page up: the site's answer has held for days, and other pages work."""
        if page.reason in (Reason.FAILED, Reason.REFUSED, Reason.MOVED):
            return page.reason == Reason.MOVED
        if not page.attempts or page.since > clock.now() - PATIENCE or self.source.losing:
            return False
        lately = self.source.runs.filter(started__gt=clock.now() - LONGEST_PAGE_WAIT)
        return lately.filter(whole__gt=0).exists()


def _link(page: SkippedPage) -> ArticleFields:
    return ArticleFields(
        page.url,
        page.title,
        page.description,
        section=page.section,
        published=page.published,
        time_known=page.time_known,
    )


def _detail(link: ArticleFields) -> tuple[bool, ...]:
    return bool(link.description), bool(link.section), bool(link.published)


def _batches(keys: list[str]) -> list[list[str]]:
    return [keys[start : start + BATCH] for start in range(0, len(keys), BATCH)]
