"""The appraisals stage: judges the titles and leads of each stale day. The expired keep theirs."""

from collections.abc import Iterator
from datetime import date

import numpy as np
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from analytics.findings.appraisals.models import APPRAISAL_COLUMNS, DayAppraisals
from analytics.methods.news import appraiser
from analytics.pipeline import stale
from analytics.pipeline.stages import Stage
from crawler.models import Article


def run() -> Iterator[int]:
    for mark in stale.days(STAGE):
        with stale.working_on(mark):
            entries = _of_day(mark.day)
            with transaction.atomic():
                DayAppraisals.objects.filter(day=mark.day).delete()
                if len(entries):
                    DayAppraisals.objects.create(day=mark.day, entries=entries)
                mark.finish()
        yield 1


def _of_day(day: date) -> np.ndarray:
    articles = Article.objects.filter(words__day=day)
    entries = _entries(articles)
    expired = list(articles.filter(expired=True).values_list("id", flat=True))
    if expired and (before := DayAppraisals.objects.filter(day=day).first()):
        kept = np.intersect1d(expired, np.intersect1d(entries["id"], before.entries["id"]))
        entries[np.isin(entries["id"], kept)] = before.entries[np.isin(before.entries["id"], kept)]
    return entries


def _entries(articles: QuerySet[Article]) -> np.ndarray:
    stored = sorted(articles.values_list("id", "title", "description"))
    entries = np.zeros(len(stored), APPRAISAL_COLUMNS)
    if stored:
        entries["id"], titles, leads = zip(*stored, strict=True)
        entries[[name for name, _type in appraiser.APPRAISAL]] = appraiser.shipped().appraise(
            titles, leads
        )
    return entries


STAGE = Stage(
    "appraisals",
    _("Weighing the news"),
    run,
    reads=("words",),
    shared=True,
    trial=lambda ids: _entries(Article.objects.filter(id__in=ids)),
)
