"""The tones stage: judges the titles and leads of each stale day. The expired keep their tone."""

from collections.abc import Iterator

import numpy as np
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from analytics.models import ArticleWords, DayTones
from analytics.pipeline import per_article, stale
from analytics.pipeline.stages import Stage
from analytics.store.vocabulary import Vocabulary


def run() -> Iterator[int]:
    vocabulary = Vocabulary()
    for mark in stale.days(STAGE):
        with stale.working_on(mark):
            entries = per_article.entries(mark, DayTones, lambda ids: _entries(ids, vocabulary))
            with transaction.atomic():
                DayTones(day=mark.day, entries=entries).save()
                mark.finish()
        yield 1


def _entries(articles: list[int], vocabulary: Vocabulary) -> np.ndarray:
    from analytics.findings.tones.judging import entries_of  # which is slow to load

    return entries_of(ArticleWords.objects.filter(pk__in=articles), vocabulary)


STAGE = Stage(
    "tones",
    _("Judging tone"),
    run,
    reads=("words",),
    aside=True,
    shared=True,
    trial=lambda ids: _entries(ids, Vocabulary()),
)
