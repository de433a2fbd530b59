from django.db import models

from analytics.models.fields import ArrayField, RowsField
from analytics.models.stamped import Stamped

BUCKETS = 256


class Postings(Stamped):
    """The articles that hold each keyword in one month: the inverse of `DayKeywords.held`.

    Keywords share a row by their id modulo BUCKETS, so that a month is rewritten in few rows.
    """

    month = models.DateField()
    bucket = models.PositiveSmallIntegerField()
    keywords = ArrayField()  # ascending
    articles = RowsField()  # a row for each of `keywords`, by day and id

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bucket", "month"], name="one_bucket")]
        indexes = [models.Index(fields=["month", "bucket", "stamp"], name="month_stamps")]
