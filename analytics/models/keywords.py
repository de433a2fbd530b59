from django.db import models

from analytics.methods import rows
from analytics.methods.keywords.lexicon import BACKGROUND, CASING, FREEDOM
from analytics.models.fields import ArrayField, RowsField
from analytics.models.stamped import Stamped

TOP_KEYWORDS = 20

# `second` counts from midnight in Vietnam, and is -1 when only the day is known.
# `section` is 0 for an article without one.
ARTICLE_COLUMNS = [("id", "<i4"), ("second", "<i4"), ("source", "<i4"), ("section", "<i4")]
# A run of syllables that is read differently since the lexicon `after` the one with this id.
CHANGE_COLUMNS = [("code", "<u8"), ("after", "<i4")]


def no_rows() -> rows.Rows:
    return rows.from_lists([])


class Keyword(models.Model):
    """A word or phrase after normalising and aliasing. Ids are never reused."""

    key = models.TextField(unique=True)  # see `analytics.text.keyword_keys`
    text = models.TextField()  # as papers write it
    is_name = models.BooleanField(default=False)
    support = models.PositiveIntegerField(default=0)  # the evidence for `text` and `is_name`

    def __str__(self) -> str:
        return self.text


class DayKeywords(Stamped):
    """One day's articles in order of id, and for each a row of distinct keyword ids."""

    day = models.DateField(primary_key=True)
    lexicon = models.PositiveIntegerField(default=0, db_index=True)  # the LearnedLexicon used
    articles = ArrayField(ARTICLE_COLUMNS)
    names = ArrayField("<u4", default=list)  # a checksum of those that each was read with
    # Those of the title and lead, phrases beside their parts: equal footing for feeds-only sources.
    head = RowsField()
    # Up to TOP_KEYWORDS, best first, none repeating another.
    top = RowsField()
    # Every keyword anywhere in the text, in order of first mention, and how often each occurs.
    held = RowsField()
    counts = ArrayField("u1", default=list)
    # Not distinct: the text as keywords in reading order, each phrase or name instead of its parts.
    # Empty once the article has expired, when `head` and `held` lose their order too.
    sequence = RowsField(default=no_rows)


class LearnedLexicon(models.Model):
    """The latest `analytics.methods.keywords.lexicon.Lexicon`. Its id is its version."""

    learned = models.DateTimeField()
    articles = models.PositiveIntegerField()  # in the archive at that time
    articles_at_rebuild = models.PositiveIntegerField()  # when every day was last derived again
    sampled = models.PositiveIntegerField()
    casing = ArrayField(CASING)
    freedom = ArrayField(FREEDOM)
    boilerplate = ArrayField("<u8")
    phrases = ArrayField("<u8")
    fragments = ArrayField("<u8", default=list)
    known = ArrayField("<u8")
    verbs = ArrayField("<u8")
    background = ArrayField(BACKGROUND)
    weights = ArrayField("<f8")
    changes = ArrayField(CHANGE_COLUMNS, default=list)  # those that some day has yet to follow
