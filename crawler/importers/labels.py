"""Gives categories to the sections that an import brings."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from common.text import storable
from crawler.importers.columns import OUTLET_SECTION
from crawler.importers.rows import Row
from crawler.models import Category, Section, Source
from crawler.outlets.fields import ArticleFields
from crawler.outlets.text import label_key, line
from crawler.sections import category_for

# More unknown labels than this are a site's sub-sections, for an admin to map, not categories.
MAX_NEW_CATEGORIES = 20


class Labels:
    def __init__(self) -> None:
        self.unknown: dict[str, str] = {}  # the labels that match no category, by their keys
        self.created: list[int] = []  # categories
        self._stated: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._sections: dict[int, Section] = {}

    def in_own_section(self, source: Source, row: Row) -> ArticleFields:
        """The row's fields, with an export's own section. Notes the category that it had."""
        section = row.extra.get(OUTLET_SECTION)
        if not section:
            return row.fields
        self._stated[source.host, label_key(section)][row.fields.section] += 1
        return replace(row.fields, section=section)

    def note(self, new_sections: Iterable[Section]) -> None:
        for section in new_sections:
            self._sections[section.id] = section
            if not section.category_id and not self._stated_for(section):
                self.unknown.setdefault(label_key(section.name), section.name)

    @property
    def are_too_many(self) -> bool:
        return len(self.unknown) > MAX_NEW_CATEGORIES

    def map_sections(self) -> None:
        for section in self._sections.values():
            if stated := self._stated_for(section):
                # The category of most of its rows, since editors may have corrected a few.
                name = line(storable(stated.most_common(1)[0][0]))
            elif not section.category_id and not self.are_too_many:
                name = self.unknown[label_key(section.name)]
            else:
                continue
            category = self._category_called(name) if name else None
            Section.objects.filter(id=section.id).update(category=category)

    def _stated_for(self, section: Section) -> Counter[str] | None:
        return self._stated.get((section.source.host, label_key(section.name)))

    def _category_called(self, name: str) -> Category:
        if known := Category.objects.filter(name=name).first() or category_for(name):
            return known
        category = Category.objects.get_or_create(name=name)[0]
        self.created.append(category.id)
        return category
