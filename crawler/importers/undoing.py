"""Undoes an import: its articles go, and the fields that it changed get their old values back."""

from collections import defaultdict
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F, Max, Model, Q, QuerySet

from crawler import removal
from crawler.models import Article, Category, CollectedDay, Import, ImportEdit, Section, Source
from crawler.models.imports import TIME
from crawler.store import BATCH, CONTENT


def built_on(done: Import) -> QuerySet[Import]:
    """The later imports that changed the same articles. They must be undone first."""
    same = Q(article__imported_by=done) | Q(article__in=done.edits.values("article"))
    later = ImportEdit.objects.filter(same, made_by__gt=done.id)
    return Import.objects.filter(id__in=later.values("made_by")).order_by("-id")


def extent(done: Import) -> tuple[int, int]:
    """How many articles undoing it would delete, and how many it would restore."""
    return done.articles.count(), done.edits.values("article").distinct().count()


def undo(done: Import) -> None:
    """Undoes the import. If it is cut off, it can be run again."""
    while edits := list(done.edits.order_by("-id")[:BATCH]):
        _revert(edits)
    days = {(source, day) for source, day in done.articles.values_list("source", "day") if day}
    removal.remove(done.articles.all())
    with transaction.atomic():
        _uncollect(done, days)
        _delete_unused(Section.objects.filter(id__in=done.sections))
        _delete_unused(Source.objects.filter(id__in=done.sources, paused=True))
        _delete_unused(Category.objects.filter(id__in=done.categories))
        done.delete()


@transaction.atomic
def _revert(edits: list[ImportEdit]) -> None:
    """Restores the edited fields, except those that a crawl has rewritten since."""
    articles = Article.objects.filter(id__in=[edit.article_id for edit in edits], expired=False)
    locked = articles.select_for_update(no_key=True).order_by("id")
    current = {row["id"]: row for row in locked.values("id", *CONTENT, *TIME)}
    sections = {None, *Section.objects.values_list("id", flat=True)}
    for edit in edits:
        if not (article := current.get(edit.article_id)):
            continue
        old: dict[str, Any] = {
            name: Article._meta.get_field(name).to_python(value) if name in TIME else value  # type: ignore[union-attr]
            for name, value in edit.before.items()
            if ImportEdit.digest(article, name) == edit.written[name]
        }
        if old.get("section_id") not in sections:
            old["section_id"] = None
        if old:
            article |= old
            changed = Article.objects.filter(id=edit.article_id)
            changed.update(**old, changed=True, revision=F("revision") + 1)
    ImportEdit.objects.filter(id__in=[edit.id for edit in edits]).delete()


def _uncollect(done: Import, had_articles: set[tuple[int, date]]) -> None:
    """Unmarks the days that are now empty, or that were collected by this import alone."""
    first_collected = {(source, date.fromisoformat(day)) for source, day in done.days}
    concerned = had_articles | first_collected
    left = Article.objects.filter(day__in={day for _source, day in concerned})
    arrivals = left.values_list("source", "day").annotate(Max("first_seen"))
    latest = {(source, day): moment for source, day, moment in arrivals}
    by_source = defaultdict(list)
    for pair in concerned:
        if pair not in latest or (pair in first_collected and latest[pair] <= done.started):
            by_source[pair[0]].append(pair[1])
    for source, days in by_source.items():
        CollectedDay.objects.filter(source=source, day__in=days).delete()


def _delete_unused(rows: QuerySet[Any]) -> None:
    """Deletes the rows that nothing refers to, so that nothing else goes with them."""
    for row in list(rows):
        if not _is_used(row):
            row.delete()


def _is_used(row: Model) -> bool:
    return any(
        relation.related_model._default_manager.filter(**{relation.field.name: row}).exists()
        for relation in row._meta.related_objects
    )
