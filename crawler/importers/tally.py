"""Counts what an import does, or would do, and keeps a few examples."""

from collections import Counter
from typing import NamedTuple

from crawler.models import Import, Section, Source
from crawler.models.imports import TIME
from crawler.store import Changes, Edit, Stored, Values

EXAMPLES = 5


class Tally:
    def __init__(self) -> None:
        self.rows = 0
        self.added = 0
        self.withheld = 0  # rows that differ from what is stored, which was kept
        self.filled: Counter[str] = Counter()  # articles, by field
        self.replaced: Counter[str] = Counter()
        self.first_added: list[Values] = []
        self.first_edits: list[Edit] = []
        self.first_withheld: list[Edit] = []
        self.sections: set[int] = set()  # those that an article was given
        self._updated: set[int] = set()
        self._tried: set[tuple[str, str]] = set()  # a trial cannot find these in the store

    @property
    def stored(self) -> Stored:
        updated = len(self._updated)
        return Stored(self.added, updated, self.rows - self.added - updated)

    def count(self, source: Source, changes: Changes, by: Import | None) -> None:
        added = changes.added
        if not by:
            added = {
                key: new for key, new in added.items() if (source.host, key) not in self._tried
            }
            self._tried.update((source.host, key) for key in added)
        edits = [
            edit
            for edit in changes.edits
            if edit.old["id"] not in self._updated and not (by and edit.old["imported_by"] == by.id)
        ]
        self.rows += changes.arrived
        self.added += len(added)
        self.withheld += len(changes.withheld)
        self._updated.update(edit.old["id"] for edit in edits)
        for difference in (each for edit in edits for each in differences(edit)):
            (self.replaced if difference.is_replaced else self.filled)[difference.field] += 1
        given = [*changes.added.values(), *(edit.new for edit in changes.edits)]
        self.sections.update(values["section_id"] for values in given)
        for new in list(added.values())[: EXAMPLES - len(self.first_added)]:
            self.first_added.append(_named(new) | {"source": source.name})
        for examples, more in ((self.first_edits, edits), (self.first_withheld, changes.withheld)):
            examples += [Edit(*map(_named, edit)) for edit in more[: EXAMPLES - len(examples)]]


def _named(values: Values) -> Values:
    """Adds the section's name, which must be read before a dry run takes the section back."""
    section = Section.objects.filter(id=values["section_id"]).first()
    return values | {"section": section.name if section else ""}


class Difference(NamedTuple):
    field: str  # as in `columns.LABELS`
    is_replaced: bool


def differences(edit: Edit) -> list[Difference]:
    found = [
        Difference(name.removesuffix("_id"), bool(edit.old[name]))
        for name in edit.fields
        if name not in TIME
    ]
    if edit.old["day"] == edit.new["day"] and edit.old["time_known"] < edit.new["time_known"]:
        found.append(Difference("time", False))
    elif "published" in edit.fields:
        found.append(Difference("published", bool(edit.old["published"])))
    return found
