from django.db import models


class StageRecord(models.Model):
    """How a stage, or the nightly job as a whole, last ended."""

    name = models.CharField(max_length=20, primary_key=True)
    finished = models.DateTimeField(null=True)
    failed = models.DateTimeField(null=True)  # cleared by the next success
    error = models.TextField(blank=True)
    articles = models.PositiveIntegerField(default=0)  # how many the nightly job last saw
