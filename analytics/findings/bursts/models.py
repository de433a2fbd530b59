from django.db import models

from analytics.models.fields import ArrayField

# Days are ordinals, and `end` is the burst's last day.
BURST_COLUMNS = [
    ("keyword", "<i4"),
    ("level", "<i4"),
    ("start", "<i4"),
    ("end", "<i4"),
    ("articles", "<i4"),
    ("weight", "<f4"),
]


class AllBursts(models.Model):
    """Every keyword's bursts, in one row that the nightly job replaces."""

    computed = models.DateTimeField()
    rule_changes = models.PositiveIntegerField(default=0)  # lines in the blocking log by then
    bursts = ArrayField(BURST_COLUMNS)
