"""Publishes made-up articles about made-up events, and reads back their stories."""

import random
from datetime import date, timedelta
from itertools import count

import pytest

from analytics.findings.keywords import stage as keywords
from analytics.findings.names import mentions_stage
from analytics.findings.names import stage as names_stage
from analytics.findings.stories import stage as stories
from analytics.findings.words import stage as words
from analytics.models import DayStories, Story
from common import clock
from crawler.models import CollectedDay, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import article_key, store

START = date(2025, 3, 1)


def day(number):
    return START + timedelta(days=number)


def babble(seed, size):
    """Words that no other seed gives."""
    draw = random.Random(seed)
    return ["".join(draw.choices("bcdfgklmnprstvz", k=7)) for _ in range(size)]


def figures_of(event):
    """As in real news, the reports of an event agree on its figures."""
    return random.Random(event).sample(range(100, 1000), 2)


class Desk:
    def __init__(self):
        self._numbers = count(1)
        self._addresses = {}

    def outlet(self, name):
        return Source.objects.get_or_create(host=f"{name}.example", defaults={"name": name})[0]

    def publish(self, event, on=0, at="08:00", by="alpha", title=None, lead=None, replacing=None):
        """An article on `event`, or on several joined by "+". With `at` None, it has no time."""
        number = next(self._numbers)
        by, url = self._addresses.get(replacing, (by, f"https://{by}.example/{number}"))
        parts = [babble(name, 12) for name in event.split("+")]
        figures = [str(n) for name in event.split("+") for n in figures_of(name)]
        hours, minutes = map(int, (at or "0:0").split(":"))
        midnight = None if on is None else clock.start_of(day(on))
        fields = ArticleFields(
            url=url,
            title=title or " ".join([*(w for p in parts for w in p[:5]), *babble(number, 1)]),
            description=lead
            or " ".join([*(w for p in parts for w in p[5:]), *figures, *babble(-number - 0.5, 2)]),
            published=midnight and midnight + timedelta(hours=hours, minutes=minutes),
            time_known=bool(at),
        )
        source = self.outlet(by)
        store(source, [fields])
        if on is not None:
            CollectedDay.add(source, [day(on)])
        article = source.article_set.get(key=article_key(source, url)).id
        self._addresses[article] = (by, url)
        return article

    def report(self, event, times, **when):
        return [self.publish(event, **when) for _ in range(times)]

    def background(self, on=0):
        """Unrelated articles, beside which an event's words are rare."""
        texts = [" ".join(babble(f"filler {on} {n}", 14)) for n in range(12)]
        published = clock.start_of(day(on))
        fields = [ArticleFields(title=text, published=published) for text in texts]
        store(self.outlet("filler"), fields)

    def analyse(self):
        for stage in (words, mentions_stage, names_stage, keywords, stories):
            list(stage.run())

    def entry(self, article):
        [entry] = [e for d in DayStories.objects.all() for e in d.entries if e["id"] == article]
        return entry

    def story(self, *articles):
        """The one story that these articles are in."""
        given = [int(self.entry(article)["story"]) for article in articles]
        [story] = {story.id for story in Story.objects.survivors(given).values()}
        return story


@pytest.fixture
def desk(db):
    desk = Desk()
    desk.background()
    return desk
