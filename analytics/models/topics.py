from datetime import date, timedelta

from django.db import models

from analytics.models.fields import ArrayField, RowsField

NAME_LENGTH = 80
WEEK = timedelta(weeks=1)

# `leaf` is 0 for a digest, a daily template, or an article that fits no topic.
PLACE_COLUMNS = [("id", "<i4"), ("leaf", "<i4")]
# `branch` is 0 for a leaf that stands alone. A leaf may have no articles.
LEAF_COLUMNS = [("id", "<i4"), ("branch", "<i4"), ("articles", "<i4")]
HANDOVER_COLUMNS = [("earlier", "<i4"), ("later", "<i4")]


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def sunday_of(day: date) -> date:
    return monday_of(day) + timedelta(days=6)


class Topic(models.Model):
    """A leaf or a branch, through all its weeks. Ids are never reused."""

    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # an admin's


class WeekTopics(models.Model):
    """One week's tree."""

    week = models.DateField(primary_key=True)  # its Monday
    places = ArrayField(PLACE_COLUMNS)  # every article, in order of id
    leaves = ArrayField(LEAF_COLUMNS)
    handovers = ArrayField(HANDOVER_COLUMNS, default=list)  # splits and merges since last week
    fitted = models.PositiveIntegerField()  # how many articles the leaves were fitted to
    # What another week starts from: see `analytics.methods.topic_tree.leaves.Leaves`.
    profile_keywords = RowsField()
    profile_weights = ArrayField("<f4")
    remembered = models.FloatField()
