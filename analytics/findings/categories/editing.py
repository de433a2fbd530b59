"""What people do to labels: correct an article, answer for one, merge categories."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from django.db import IntegrityError, transaction
from django.db.models import PROTECT, ManyToOneRel
from django.dispatch import Signal

from analytics.findings.categories import labels_stage
from analytics.models import (
    Answer,
    ArticleWords,
    Classifier,
    Correction,
    DayLabels,
    Definition,
    StaleDay,
)
from analytics.models.categories import LABEL_COLUMNS, LabelKind
from common import clock
from crawler.models import Category

# For the packages above that name a category by a plain id. Sent with the ids `old` and `new`.
merging = Signal()


@transaction.atomic
def correct(article: int, category: Category | None, editor: Any) -> None:
    fields = {"category": category, "editor": editor, "made": clock.now()}
    Correction.objects.update_or_create(article_id=article, defaults=fields)
    _show(article, LabelKind.CORRECTION, category.pk if category else 0, present=True)


@transaction.atomic
def withdraw_correction(article: int) -> None:
    Correction.objects.filter(article=article).delete()
    _show(article, LabelKind.CORRECTION, 0, present=False)


@transaction.atomic
def answer(definition: Definition, article: int, belongs: bool) -> None:
    fields = {"belongs": belongs}
    Answer.objects.update_or_create(definition=definition, article_id=article, defaults=fields)
    _show(article, LabelKind.EXTRA, definition.category_id, present=belongs)


@transaction.atomic
def merge(others: Iterable[Category], into: Category) -> None:
    """Merges categories: whatever named one of the others names `into`, unless it already does.

    Raises ProtectedError for one that a blocking rule names, as the rule would change its meaning.
    """
    for other in others:
        for relation in Category._meta.get_fields(include_hidden=True):
            if isinstance(relation, ManyToOneRel) and _may_move(relation):
                _repoint(relation, other, into)
        for classifier in (
            Classifier.objects.select_for_update().only("categories").filter(live=True)
        ):
            old = classifier.categories
            classifier.categories = np.where(old == other.pk, into.pk, old)
            classifier.save(update_fields=["categories"])
        for day in DayLabels.objects.select_for_update():
            if (named := day.labels["category"] == other.pk).any():
                day.labels = day.labels.copy()
                day.labels["category"][named] = into.pk
                day.save()
        merging.send(Category, old=other.pk, new=into.pk)
        other.delete()
    # A day that is being labelled just now may still come out with the old category.
    waiting = StaleDay.objects.filter(stage="labels").values_list("day", flat=True)
    labels_stage.STAGE.outdate(waiting)


def _may_move(relation: ManyToOneRel) -> bool:
    return bool(relation.one_to_many) and relation.on_delete is not PROTECT


def _repoint(relation: Any, other: Category, into: Category) -> None:
    for row in relation.related_model._base_manager.filter(**{relation.field.name: other}):
        setattr(row, relation.field.name, into)
        try:
            with transaction.atomic():
                row.save()
        except IntegrityError:
            row.delete()


def _show(article: int, kind: LabelKind, category: int, *, present: bool) -> None:
    """Changes one packed label at once, ahead of the stage."""
    for day in ArticleWords.objects.filter(pk=article).values_list("day", flat=True):
        labels_stage.STAGE.outdate([day])
        empty = {"labels": np.empty(0, LABEL_COLUMNS)}
        packed = DayLabels.objects.select_for_update().get_or_create(day=day, defaults=empty)[0]
        old = (packed.labels["article"] == article) & (packed.labels["kind"] == kind)
        if kind == LabelKind.EXTRA:
            old &= packed.labels["category"] == category
        new = np.array([(article, category, kind)] if present else [], LABEL_COLUMNS)
        packed.labels = np.concatenate([packed.labels[~old], new])
        packed.save()
