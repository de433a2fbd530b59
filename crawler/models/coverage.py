from django.db import models

from crawler.models.source import Source


class CollectedDay(models.Model):
    """A day on which a source was being collected, so that a gap is not taken for a zero."""

    source = models.ForeignKey(Source, models.CASCADE, db_index=False)
    day = models.DateField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "day"], name="one_collected_day")]
