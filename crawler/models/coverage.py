from collections.abc import Iterable
from datetime import date

from django.db import models

from common import clock
from crawler.models.source import Source


class WithoutShortDays(models.Manager["CollectedDay"]):
    def get_queryset(self) -> models.QuerySet["CollectedDay"]:
        return super().get_queryset().filter(short=False)


class CollectedDay(models.Model):
    """A day on which a source was being collected, so that a gap is not taken for a zero."""

    source = models.ForeignKey(Source, models.CASCADE, db_index=False)
    day = models.DateField()
    partial = models.BooleanField(default=False)  # nobody has looked since the day ended
    # All its articles were listed, but too many are not stored whole. It counts once they are.
    short = models.BooleanField(default=False)

    objects = WithoutShortDays()
    listed = models.Manager["CollectedDay"]()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "day"], name="one_collected_day")]
        # Pages ask about years of days, and these answer without a look at the table.
        indexes = [
            models.Index(fields=["day", "partial", "short"], name="collected_days"),
            models.Index(fields=["source", "day", "partial", "short"], name="collected_by_source"),
        ]

    @classmethod
    def add(cls, source: Source, days: Iterable[date]) -> None:
        today = clock.today()
        CollectedDay.objects.bulk_create(
            [cls(source=source, day=day, partial=day >= today) for day in sorted(set(days))],
            update_conflicts=True,
            unique_fields=["source", "day"],
            update_fields=["partial"],
        )
