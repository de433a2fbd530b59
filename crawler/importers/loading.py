"""Puts the rows of files into the store, or finds out what that would do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from textwrap import shorten

from django.db import transaction
from django.db.models import Max

from common.text import storable
from crawler.importers.labels import Labels
from crawler.importers.listings import Listings
from crawler.importers.problems import BadRow
from crawler.importers.rows import Row
from crawler.importers.sources import Sources
from crawler.importers.tally import Tally
from crawler.models import CollectedDay, Import, Section, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store_imported

HELD_ROWS = 2_000
HELD_CHARACTERS = 4_000_000
MADE_TITLE_LENGTH = 140


class Loader:
    """One import. Its counts hold for whatever was read, also when a file fails part-way."""

    def __init__(
        self, name: str = "", who: str = "", *, replace: bool = False, dry_run: bool = False
    ) -> None:
        self.replace, self.dry_run = replace, dry_run
        self.record = None if dry_run else Import(name=storable(name)[:200], who=who)
        self.tally, self.sources = Tally(), Sources()
        self.labels, self.listings = Labels(), Listings()
        self.bad = self.undated = self.untitled = self.damaged = 0
        self._last_section = Section.objects.aggregate(last=Max("id"))["last"] or 0
        self._days: set[tuple[int, date]] = set()

    def load(self, rows: Iterable[Row | BadRow]) -> Iterator[BadRow]:
        """Stores the good rows, and yields the bad ones."""
        held: list[Row] = []
        characters = 0
        try:
            for row in rows:
                if isinstance(row, BadRow):
                    self.bad += 1
                    yield row
                    continue
                fullness = max(len(held) / HELD_ROWS, characters / HELD_CHARACTERS)
                # The rows of one listing page stay together, since they are what gives it away.
                if fullness >= 1 and (fullness >= 2 or not _share_address(row, held[-1])):
                    full, held, characters = held, [], 0
                    self._flush(full)
                held.append(row)
                characters += len(row.fields.body) + len(row.fields.description)
        finally:
            if held:
                self._flush(held)

    def finish(self) -> None:
        if not self.record or not self.record.pk:
            return
        self.labels.map_sections()
        self._save(self.record)
        if not (self.record.added or self.record.updated):
            self.record.delete()  # there is nothing to undo

    def _flush(self, rows: list[Row]) -> None:
        self.undated += sum(row.fields.published is None for row in rows)
        self.untitled += sum(not row.fields.title for row in rows)
        self.damaged += sum(row.fields.degraded for row in rows)
        if not self.record:
            with transaction.atomic():  # a trial makes sources and sections, and takes them back
                self._store(rows)
                transaction.set_rollback(True)
            self.sources.forget()
            return
        if not self.record.pk:
            self.record.save()
        self._store(rows)
        self._save(self.record)

    def _store(self, rows: list[Row]) -> None:
        pairs = zip(self.sources.of(rows), rows, strict=True)
        sourced = [(source, self.labels.in_own_section(source, row)) for source, row in pairs]
        by_source = defaultdict(list)
        for source, article in self.listings.cleared(sourced):
            by_source[source].append(_titled(article))
        self.tally.sections.clear()
        for source, articles in by_source.items():
            for changes in store_imported(source, articles, self.record, replace=self.replace):
                self.tally.count(source, changes, self.record)
                self._collect(source, changes.days)
        new = Section.objects.filter(id__gt=self._last_section, source__in=by_source)
        sections = list(new.select_related("source").order_by("id"))
        self.labels.note(section for section in sections if section.id in self.tally.sections)
        if self.record:
            self.record.sections = sorted({*self.record.sections, *(s.id for s in sections)})

    def _collect(self, source: Source, days: set[date]) -> None:
        days = {day for day in days if (source.id, day) not in self._days}
        if not self.record or not days:
            return
        self._days.update((source.id, day) for day in days)
        before = CollectedDay.objects.filter(source=source, day__in=days)
        first_collected = days.difference(before.values_list("day", flat=True))
        self.record.days += [[source.id, day.isoformat()] for day in sorted(first_collected)]
        CollectedDay.add(source, days)

    def _save(self, record: Import) -> None:
        record.added, record.updated, _unchanged = self.tally.stored
        record.sources = [source.id for source in self.sources.created.values()]
        record.categories = self.labels.created
        record.save()


def _share_address(row: Row, other: Row) -> bool:
    return bool(row.fields.url) and row.fields.url == other.fields.url


def _titled(article: ArticleFields) -> ArticleFields:
    """Titles an article by its opening, unless it has a title, or an address that may bring one."""
    if article.title or article.url:
        return article
    text = (article.description or article.body)[: 2 * MADE_TITLE_LENGTH]
    opening = text.partition("\n")[0]
    return replace(article, title=shorten(opening, MADE_TITLE_LENGTH, placeholder="…"))
