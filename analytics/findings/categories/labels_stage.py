"""Labels each stale day's articles by the live classifier and by the defined categories."""

from collections.abc import Iterator

from django.db import transaction

from analytics.findings.categories.labelling import labels_of_day
from analytics.models import DayLabels
from analytics.pipeline import stale
from analytics.store.vocabulary import Vocabulary


def backlog() -> int:
    return stale.count("labels")


def run() -> Iterator[int]:
    vocabulary = Vocabulary()
    for mark in stale.days("labels"):
        labels = labels_of_day(mark.day, vocabulary)
        with transaction.atomic():
            mark.finish()  # first, as an editor's change locks the mark before the labels
            DayLabels.objects.update_or_create(day=mark.day, defaults={"labels": labels})
        yield 1
