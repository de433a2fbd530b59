from collections.abc import Iterable
from datetime import date

from django.db import models

from crawler.models.source import Source


class CollectedDay(models.Model):
    """A day on which a source was being collected, so that a gap is not taken for a zero."""

    source = models.ForeignKey(Source, models.CASCADE, db_index=False)
    day = models.DateField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "day"], name="one_collected_day")]

    @classmethod
    def add(cls, source: Source, days: Iterable[date]) -> None:
        rows = [cls(source=source, day=day) for day in days]
        cls.objects.bulk_create(rows, ignore_conflicts=True)
