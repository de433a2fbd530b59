"""The stages' list of work: which days each must compute again."""

import uuid
from collections.abc import Iterable
from datetime import date, timedelta

from django.db import models

from common import clock

FIRST_REAL_DAY = date(1900, 1, 1)
EARLIEST_FILING_DAY = date(100, 1, 1)
UNDATED_PER_DAY = 2000


def filing_day(article_id: int, day: date | None) -> date:
    """An article's day. The undated are filed in batches, under days that no timeline reaches."""
    return day or EARLIEST_FILING_DAY + timedelta(days=article_id // UNDATED_PER_DAY)


class StaleDays(models.Manager["StaleDay"]):
    def due(self, *stages: str) -> models.QuerySet["StaleDay"]:
        """These stages' stale days, without those that are resting after a failure."""
        return self.filter(stage__in=stages).exclude(retry_at__gt=clock.now())


class StaleDay(models.Model):
    stage = models.CharField(max_length=20)
    day = models.DateField()
    mark = models.UUIDField()
    # If not, the day has gained articles or must catch up, and most of its findings still hold.
    whole = models.BooleanField(default=True)
    failures = models.PositiveIntegerField(default=0)
    retry_at = models.DateTimeField(null=True)  # after a failure, unless it is marked again

    objects = StaleDays()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stage", "day"], name="one_stale_day")]

    @classmethod
    def add(cls, stages: Iterable[str], days: Iterable[date], *, whole: bool = True) -> None:
        """Marks the days stale for these stages. Call it in the transaction that outdates them."""
        mark, ordered = uuid.uuid4(), sorted(set(days))
        StaleDay.objects.bulk_create(
            [
                cls(stage=stage, day=day, mark=mark, whole=whole)
                for stage in stages
                for day in ordered
            ],
            update_conflicts=True,
            unique_fields=["stage", "day"],
            update_fields=["mark", "retry_at", *["whole"] * whole],
        )

    def finish(self) -> None:
        """Clears the mark unless it was renewed. Call it in the transaction that saves the day."""
        if not StaleDay.objects.filter(pk=self.pk, mark=self.mark).delete()[0]:
            # The stage may have read an article that the stages before it had not done.
            StaleDay.objects.filter(pk=self.pk).update(whole=True)
