"""The tones stage: judges the titles and leads of each stale day. The expired keep their tone."""

from collections.abc import Iterator

import numpy as np
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from analytics.findings.categories.stored import texts_of
from analytics.models import ArticleWords, DayTones
from analytics.models.tones import TONE_COLUMNS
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
    from analytics.methods.categories.features import count
    from analytics.methods.tone.judge import shipped

    found = ArticleWords.objects.filter(pk__in=articles)
    stored = list(found.order_by("pk").values_list("pk", "ids", "lead_end"))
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
    trial=lambda ids: _entries(ids, Vocabulary()),
)
