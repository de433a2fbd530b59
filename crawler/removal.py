"""Deletes articles for good, and a source with its articles."""

from typing import Any

from django.db import models, transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from common import leases
from crawler import runner
from crawler.models import Article, Source

BATCH = 500  # a transaction each, so that other writers get their turns

# Sent with `ids` in the transaction that then deletes them, so that analysis can forget them.
removing = Signal()


def remove(articles: QuerySet[Article]) -> int:
    """Deletes the articles in batches, and counts them. If it is cut off, call it again."""
    removed = 0
    while waiting := list(articles.order_by("day", "id").values_list("id", flat=True)):
        for start in range(0, len(waiting), BATCH):
            with transaction.atomic():
                still = articles.filter(id__in=waiting[start : start + BATCH])
                ids = list(still.select_for_update().order_by("id").values_list("id", flat=True))
                removing.send(Article, ids=ids)
                Article.objects.filter(id__in=ids).only("id").delete()
            removed += len(ids)
    return removed


def remove_source(source: Source) -> bool:
    """Deletes a source and its articles. If it is being crawled, pauses it and returns False."""
    Source.objects.filter(id=source.id).update(paused=True, requested=False)
    with leases.hold(runner.lease_name(source.id), wait=False) as won:
        if won:
            remove(source.article_set.all())
            source.delete()
        return won


def protectors(source: Source) -> list[Any]:
    """What forbids deleting the source, apart from its articles."""
    return [
        row
        for relation in Source._meta.related_objects
        if relation.on_delete is models.PROTECT and relation.related_model is not Article
        for row in relation.related_model._default_manager.filter(**{relation.field.name: source})
    ]
