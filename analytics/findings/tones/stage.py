"""The tones stage: judges the titles and leads of each stale day. The expired keep their tone."""

from collections.abc import Iterator
from datetime import date

import numpy as np
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from analytics.findings.categories.stored import texts_of
from analytics.models import ArticleWords, DayTones
from analytics.models.tones import TONE_COLUMNS
from analytics.pipeline import stale
from analytics.pipeline.stages import Stage
from analytics.store.vocabulary import Vocabulary


def run() -> Iterator[int]:
    vocabulary = Vocabulary()
    for mark in stale.days(STAGE):
        with stale.working_on(mark):
            entries = _of_day(mark.day, vocabulary)
            with transaction.atomic():
                DayTones(day=mark.day, entries=entries).save()
                mark.finish()
        yield 1


def _of_day(day: date, vocabulary: Vocabulary) -> np.ndarray:
    articles = ArticleWords.objects.filter(day=day)
    entries = _entries(articles, vocabulary)
    expired = list(articles.filter(article__expired=True).values_list("pk", flat=True))
    if expired and (before := DayTones.objects.filter(day=day).first()):
        kept = np.intersect1d(expired, np.intersect1d(entries["id"], before.entries["id"]))
        entries[np.isin(entries["id"], kept)] = before.entries[np.isin(before.entries["id"], kept)]
    return entries


def _entries(articles: QuerySet[ArticleWords], vocabulary: Vocabulary) -> np.ndarray:
    from analytics.methods.categories.features import count
    from analytics.methods.tone.judge import shipped

    stored = list(articles.order_by("pk").values_list("pk", "ids", "lead_end"))
    entries = np.zeros(len(stored), TONE_COLUMNS)
    if stored:
        entries["id"] = [row[0] for row in stored]
        texts = texts_of((ids[:end] for _id, ids, end in stored), vocabulary)
        for name, column in shipped().guess(count(texts))._asdict().items():
            entries[name] = column
    return entries


STAGE = Stage(
    "tones",
    _("Judging tone"),
    run,
    reads=("words",),
    shared=True,
    trial=lambda ids: _entries(ArticleWords.objects.filter(pk__in=ids), Vocabulary()),
)
