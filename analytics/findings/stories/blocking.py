"""Blocking the articles of a story."""

import numpy as np
from django.utils.translation import gettext_lazy as _

from analytics.findings.stories.headlines import shown_articles
from analytics.methods.ids import among
from analytics.models import BlockRule, DayStories, Story
from analytics.models.stories import ENTRY_COLUMNS
from analytics.store import table
from analytics.store.block_kinds import BlockKind
from analytics.store.story_columns import in_story, story_columns
from analytics.store.table import ArticleTable

HEADLINE_LENGTH = 150


def _in_stories(articles: ArticleTable, ids: list[int]) -> np.ndarray:
    """Finds their articles after all merges, also for a reader who looks at an earlier day."""
    stories = Story.objects.survivors(ids).values()
    first = max(min(story.first_day for story in stories), articles.first_day)
    last = min(
        max(story.last_day for story in stories), articles.date_of(articles.day.max(initial=0))
    )
    if first > last:
        return np.zeros(len(articles), bool)
    family = {story.id for story in stories}
    family |= {old for old, new in Story.objects.redirects(first, last).items() if new in family}
    days = DayStories.objects.filter(day__range=(first, last)).values_list("entries", flat=True)
    entries = np.frombuffer(b"".join(day.data for day in days), ENTRY_COLUMNS)
    return among(articles.id, entries["id"][among(entries["story"], np.array(list(family)))])


def _headline(rule: BlockRule) -> str:
    """A headline by which the list of rules and the log can tell the story."""
    story = Story.objects.get(pk=rule.row_id)
    articles = table.unmasked_on(set(story.days))
    articles = articles.where(in_story(articles, story.pk))
    if story.name or not len(articles):
        return story.name
    central = articles.id[story_columns(articles).centrality.argmax()]
    return shown_articles([int(central)])[central].title


STORY = BlockKind(
    "story",
    _("Story"),
    _("Its number, or the address of its page. Later articles are included."),
    stage="stories",
    members=_in_stories,
    clean=lambda rule: _headline(rule)[:HEADLINE_LENGTH],
    collected_only=True,
)
