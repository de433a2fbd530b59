"""The appraisals stage: judges the titles and leads of each stale day. The expired keep theirs."""

from collections.abc import Iterator

import numpy as np
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from analytics.findings.appraisals.models import APPRAISAL_COLUMNS, DayAppraisals
from analytics.methods.news import appraiser
from analytics.pipeline import per_article, stale
from analytics.pipeline.stages import Stage
from crawler.models import Article


def run() -> Iterator[int]:
    for mark in stale.days(STAGE):
        with stale.working_on(mark):
            entries = per_article.entries(mark, DayAppraisals, _entries)
            with transaction.atomic():
                DayAppraisals.objects.filter(day=mark.day).delete()
                if len(entries):
                    DayAppraisals.objects.create(day=mark.day, entries=entries)
                mark.finish()
        yield 1


def _entries(ids: list[int]) -> np.ndarray:
    stored = sorted(Article.objects.filter(id__in=ids).values_list("id", "title", "description"))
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
    aside=True,
    shared=True,
    trial=_entries,
)
