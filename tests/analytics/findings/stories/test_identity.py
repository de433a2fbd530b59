"""Whatever happens to articles and stories, and in whatever order, some things stay true."""

import random
from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError

from analytics.findings.stories import editing
from analytics.models import ArticleWords, DayStories, Story
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import story_columns
from tests.story_desk import day, desk  # noqa: F401

EVENTS = ["fire", "smoke", "fire+smoke", "flood", "flood+smoke", "match"]
DAYS = [0, 0, 1, 2, 3, 30]


def act(desk, draw, articles):  # noqa: F811
    one, other = draw.choices(articles, k=2)
    story, target = desk.story(one), desk.story(other)
    with suppress(ValidationError):
        draw.choice(
            [
                lambda: editing.merge(story, target, None),
                lambda: editing.split(story, [one], None),
                lambda: editing.move(story, [one], target, None),
                *[lambda: None] * 3,
            ]
        )()
    for replacing in [None, *draw.sample(articles, 2)]:
        article = desk.publish(draw.choice(EVENTS), on=draw.choice(DAYS), replacing=replacing)
        articles += [] if replacing else [article]
    desk.analyse()


@pytest.mark.parametrize("seed", range(2))
def test_every_address_leads_to_articles_and_every_article_has_one_story(desk, seed):  # noqa: F811
    draw = random.Random(seed)
    articles = [desk.publish(event) for event in EVENTS]
    desk.analyse()
    for _ in range(6):
        act(desk, draw, articles)
        stored = [(row.day, entry) for row in DayStories.objects.all() for entry in row.entries]
        filed = ArticleWords.objects.values_list("day", "article_id")
        assert sorted((on, entry["id"]) for on, entry in stored) == sorted(filed)

        survivors = Story.objects.survivors(Story.objects.values_list("id", flat=True))
        days = {}
        for on, entry in stored:
            days.setdefault(survivors[entry["story"]].id, []).append(on)
        assert {id: (min(own), max(own)) for id, own in days.items()} == {
            story.id: (story.first_day, story.last_day) for story in survivors.values()
        }

        for number in set(DAYS):
            loaded = table.load(Scope.of_days(day(number), day(number)))
            given = [int(entry["story"]) for on, entry in stored if on == day(number)]
            for as_of in (None, day(number)):
                known = Story.objects.survivors(given, as_of)
                expected = [known[story].id for story in given]
                assert story_columns(loaded, as_of).story.tolist() == expected
