from django.db import models

from analytics.models.fields import ArrayField
from crawler.models import Article

SENTENCE_END = 0


class Word(models.Model):
    """A word or punctuation mark as written, its syllables joined by spaces. Append-only."""

    text = models.TextField(unique=True)


class ArticleWords(models.Model):
    """An article, segmented once: the word ids of its title, then its lead, then its body.

    Every sentence ends with SENTENCE_END.
    """

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="words")
    day = models.DateField(db_index=True)  # see `analytics.models.days.filing_day`
    title_end = models.PositiveIntegerField()
    lead_end = models.PositiveIntegerField()
    indexed = models.BooleanField(db_default=False)  # for search, since it was last segmented
    ids = ArrayField()

    class Meta:
        indexes = [
            models.Index(fields=["day"], condition=models.Q(indexed=False), name="unindexed")
        ]
