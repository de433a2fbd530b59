"""Every label that is not a publisher's: guesses, corrections and extra labels."""

from enum import IntEnum

from django.db import models

from analytics.models.fields import ArrayField

LABEL_COLUMNS = [("article", "<i4"), ("category", "<i4"), ("kind", "u1")]


class LabelKind(IntEnum):
    GUESS = 0  # counts only while the article's section gives it no category
    CORRECTION = 1  # overrules the section; category 0 says that none fits
    EXTRA = 2


class DayLabels(models.Model):
    """The labels of one day's articles."""

    day = models.DateField(primary_key=True)
    labels = ArrayField(LABEL_COLUMNS)
