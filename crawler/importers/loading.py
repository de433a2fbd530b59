"""Puts the rows of a file into the store, under their sources."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from textwrap import shorten

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from common import clock
from common.hosts import bare
from common.text import storable
from crawler.importers.columns import OUTLET_NAME, OUTLET_SECTION
from crawler.importers.rows import BadRow, Row
from crawler.models import Category, CollectedDay, Section, Source
from crawler.outlets import OUTLETS, addresses, parser_for_host
from crawler.outlets.fields import ArticleFields
from crawler.outlets.text import label_key, line
from crawler.sections import category_for
from crawler.store import Stored, store

HELD_ROWS = 2_000
HELD_CHARACTERS = 4_000_000
# More unknown labels than this are a site's sub-sections, for an admin to map, not categories.
MAX_NEW_CATEGORIES = 20
MADE_TITLE_LENGTH = 140
NO_SOURCE = "imported.invalid"  # the reserved .invalid names no real site


class Loader:
    """One import. Its counts hold for whatever was read, also when a file fails part-way."""

    def __init__(self) -> None:
        self.stored = Stored()
        self.bad = 0
        self.undated = 0
        self._sources: dict[tuple[str, str], Source] = {}
        self._held: dict[Source, list[ArticleFields]] = defaultdict(list)
        self._stated: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
        self._last_section = Section.objects.aggregate(last=Max("id"))["last"] or 0

    def load(self, rows: Iterable[Row | BadRow]) -> Iterator[BadRow]:
        """Store the good rows, and yield the bad ones."""
        count = characters = 0
        try:
            for row in rows:
                if isinstance(row, BadRow):
                    self.bad += 1
                    yield row
                    continue
                self.undated += row.fields.published is None
                source = self._source(row)
                self._held[source].append(_titled(self._in_own_section(source, row)))
                count += 1
                characters += len(row.fields.body) + len(row.fields.description)
                if count >= HELD_ROWS or characters >= HELD_CHARACTERS:
                    self._flush()
                    count = characters = 0
        finally:
            self._flush()

    def finish(self) -> list[str]:
        """Say what came of the import."""
        counts = self.stored._asdict() | {"bad": self.bad}
        report = [
            _("%(added)d added, %(updated)d updated, %(unchanged)d unchanged, %(bad)d skipped.")
            % counts
        ]
        if self.undated:
            sentence = _("Rows without a date, kept but left out of timelines: %(count)d.")
            report.append(sentence % {"count": self.undated})
        self._restore_categories()
        if unmapped := self._name_categories():
            sentence = _("%(count)d sections have no category yet. Map them in the admin.")
            report.append(sentence % {"count": unmapped})
        return report

    def _in_own_section(self, source: Source, row: Row) -> ArticleFields:
        """An export names both the outlet's section and the category that it was mapped to."""
        section = row.extra.get(OUTLET_SECTION)
        if not section:
            return row.fields
        self._stated[source.id, label_key(section)][row.fields.section] += 1
        return replace(row.fields, section=section)

    def _new_sections(self) -> QuerySet[Section]:
        sources = set(self._sources.values())
        return Section.objects.filter(id__gt=self._last_section, source__in=sources).order_by("id")

    def _restore_categories(self) -> None:
        """To the category of most of its rows, since editors may have corrected a few."""
        for section in self._new_sections():
            if stated := self._stated.get((section.source_id, label_key(section.name))):
                name = line(storable(stated.most_common(1)[0][0]))
                section.category = _category_called(name) if name else None
                section.save(update_fields=["category"])

    def _name_categories(self) -> int:
        """Make categories of the file's own labels. Returns how many were left for an admin."""
        sections = self._new_sections().filter(category=None)
        by_label = defaultdict(list)
        for section in sections:
            if (section.source_id, label_key(section.name)) not in self._stated:
                by_label[label_key(section.name)].append(section)
        if len(by_label) > MAX_NEW_CATEGORIES:
            return len(by_label)
        for alike in by_label.values():
            category = Category.objects.get_or_create(name=alike[0].name)[0]
            sections.filter(id__in=[section.id for section in alike]).update(category=category)
        return 0

    def _flush(self) -> None:
        held, self._held = self._held, defaultdict(list)
        for source, articles in held.items():
            self.stored = self.stored.plus(store(source, articles))
            days = {clock.day_of(article.published) for article in articles if article.published}
            CollectedDay.add(source, sorted(days))

    def _source(self, row: Row) -> Source:
        given = row.source, addresses.host_of(row.fields.url)
        if given not in self._sources:
            self._sources[given] = _find_or_create_source(*given, row.extra.get(OUTLET_NAME, ""))
        return self._sources[given]


def _titled(article: ArticleFields) -> ArticleFields:
    """Pages name an article by its title. One with an address may have a real title, or get it."""
    if article.title or article.url:
        return article
    text = (article.description or article.body)[: 2 * MADE_TITLE_LENGTH]
    opening = text.partition("\n")[0]
    return replace(article, title=shorten(opening, MADE_TITLE_LENGTH, placeholder="…"))


def _category_called(name: str) -> Category:
    known = Category.objects.filter(name=name).first() or category_for(name)
    return known or Category.objects.get_or_create(name=name)[0]


def _find_or_create_source(label: str, address_host: str, stated_name: str) -> Source:
    """A host in the source column counts first, then the address, then an outlet's name."""
    label = line(storable(label))
    named_host = addresses.host_of(label) or bare(label)
    if addresses.HOST.fullmatch(named_host):
        host, name = named_host, ""
    else:
        host, name = address_host or _host_for_name(label), label
    spellings = [host, f"www.{host}", f"m.{host}"]
    if known := Source.objects.filter(host__in=spellings).order_by("id").first():
        return known
    parser = parser_for_host(host)
    name = line(storable(stated_name)) or OUTLETS[parser].name or name
    name = name or ("Imported" if host == NO_SOURCE else host)
    defaults = {"name": name[:100], "parser": parser, "paused": True}
    return Source.objects.get_or_create(host=host, defaults=defaults)[0]


def _host_for_name(name: str) -> str:
    key = label_key(name)
    if not key:
        return NO_SOURCE
    shipped = [(outlet.name, outlet.default_host) for outlet in OUTLETS.values()]
    known = [*Source.objects.order_by("id").values_list("name", "host"), *shipped]
    hosts = (host for known_name, host in known if label_key(known_name) == key)
    return next(hosts, f"{key[:63]}.invalid")
