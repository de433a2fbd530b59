"""Labels each stale day's articles with a guess and with the defined categories."""

from collections.abc import Iterator

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from analytics.findings.categories.labelling import labels_of_day
from analytics.findings.categories.stored import article_texts
from analytics.models import DayLabels
from analytics.pipeline import stale
from analytics.pipeline.stages import Stage
from analytics.store.vocabulary import Vocabulary


def run() -> Iterator[int]:
    vocabulary = Vocabulary()
    for mark in stale.days(STAGE):
        with stale.working_on(mark):
            labels = labels_of_day(mark.day, vocabulary, whole=mark.whole)
            with transaction.atomic():
                mark.finish()  # first, as an editor's change locks the mark before the labels
                DayLabels.objects.update_or_create(day=mark.day, defaults={"labels": labels})
        yield 1


def _trial(ids: list[int]) -> object:
    from analytics.methods.categories.features import count

    return count(article_texts(ids))


STAGE = Stage("labels", _("Giving categories"), run, reads=("words",), aside=True, trial=_trial)
