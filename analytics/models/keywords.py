from django.db import models

from analytics.models.fields import ArrayField, RowsField

TOP_KEYWORDS = 20

# `second` counts from midnight in Vietnam, and is -1 when only the day is known.
# `section` is 0 for an article without one.
ARTICLE_COLUMNS = [("id", "<i4"), ("second", "<i4"), ("source", "<i4"), ("section", "<i4")]


class Keyword(models.Model):
    """A word or phrase after normalising and aliasing. Ids are never reused."""

    key = models.TextField(unique=True)
    text = models.TextField()  # as papers write it

    def __str__(self) -> str:
        return self.text


class DayKeywords(models.Model):
    """One day's articles in order of id, and for each a row of distinct keyword ids."""

    day = models.DateField(primary_key=True)
    articles = ArrayField(ARTICLE_COLUMNS)
    # Those of the title and lead, phrases beside their parts: equal footing for feeds-only sources.
    head = RowsField()
    # The best TOP_KEYWORDS, best first, none repeating another.
    top = RowsField()
    # Every keyword anywhere in the text.
    held = RowsField()
