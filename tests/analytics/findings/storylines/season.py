"""An invented season of news, stored with its keywords and stories: two typhoons and much else."""

import random
from datetime import date, timedelta

import numpy as np

from analytics.findings.storylines.columns import storyline_column
from analytics.findings.storylines.stage import STAGE
from analytics.methods import rows
from analytics.models import DayKeywords, DayStories, Keyword, Story
from analytics.models.keywords import ARTICLE_COLUMNS
from analytics.models.stories import ENTRY_COLUMNS
from analytics.store import table
from common import clock
from crawler.models import Article, Source
from tests.snapshots import built_once

FIRST = date(2025, 9, 1)
QUIET_DAYS = 30
OTHER_ARTICLES = 150  # a day
OTHER_IDS = 100_000  # they are never read, so they need no row of their own

# The day, the story, how many articles it has that day, and their keywords.
NEWS = [
    (0, "Lekima nears", 5, "bão, Lekima, bão Lekima, Biển Đông, gió giật, mạnh lên"),
    (1, "Lekima nears", 5, "bão, Lekima, bão Lekima, Biển Đông, gió giật, đổ bộ"),
    (1, "Lekima's flights", 4, "bão Lekima, Lekima, bão, chuyến bay, Hà Tĩnh"),
    (2, "Lekima lands", 6, "bão, Lekima, bão Lekima, đổ bộ, Hà Tĩnh, tốc mái"),
    (2, "fire", 7, "cháy, chợ Đầm, Nha Trang, tiểu thương, ki ốt, cháy chợ"),
    (3, "Lekima's relief", 1, "bão Lekima, Lekima, bão, Hà Tĩnh, tốc mái, cứu trợ"),
    (3, "fire's cause", 7, "cháy, chợ Đầm, cháy chợ, Nha Trang, tiểu thương, chập điện"),
    (8, "Wutip nears", 7, "bão, Wutip, bão Wutip, siêu bão, Quảng Ninh, cấm biển"),
    (9, "Wutip lands", 7, "bão, Wutip, bão Wutip, siêu bão, Quảng Ninh, sơ tán"),
]
LEKIMA = ["Lekima nears", "Lekima's flights", "Lekima lands", "Lekima's relief"]
FIRE = ["fire", "fire's cause"]
WUTIP = ["Wutip nears", "Wutip lands"]


def day(number):
    return FIRST + timedelta(days=QUIET_DAYS + number)


class Season:
    def __init__(self):
        self.sources = [Source.objects.create(host=f"{n}.example", name=n) for n in "abc"]
        self.stories, self.articles, self._days = {}, {}, {}
        for number in range(-QUIET_DAYS, 0, 3):
            self._store(number)

    def publish(self, news):
        for number, name, count, keywords in news:
            story = self.stories.get(name) or Story(born=day(number), first_day=day(number))
            story.last_day = day(number)
            story.save()
            self.stories[name] = story
            held = [self._keyword(text) for text in keywords.split(", ")]
            for n in range(count):
                article = Article.objects.create(
                    source=self.sources[n % 3],
                    key=f"{name} {number} {n}",
                    title=keywords,
                    day=day(number),
                    published=clock.start_of(day(number)) + timedelta(hours=8 + n),
                    first_seen=clock.now(),
                    changed=False,
                )
                self.articles.setdefault(name, []).append(article.id)
                row = article.id, article.source_id, story.id, held
                self._days.setdefault(number, []).append(row)
        numbers = {number for number, *_ in news}
        for number in numbers:
            self._store(number)
        self.redo(numbers)
        return self

    def redo(self, numbers=range(10)):
        STAGE.outdate(map(day, numbers))
        sum(STAGE.run())

    def storylines(self, as_of=None):
        """The names of each storyline's stories, by its id."""
        articles = table.unmasked_days(day(-5), as_of or day(20))
        of = dict(
            zip(articles.id.tolist(), storyline_column(articles, as_of).tolist(), strict=True)
        )
        found = {}
        for name, ids in self.articles.items():
            (storyline,) = {of[id] for id in ids if id in of} or {0}
            found.setdefault(storyline, []).append(name)
        found.pop(0, None)
        return found

    def id_of(self, name):
        return next(id for id, names in self.storylines().items() if name in names)

    def story_ids(self, *names):
        return [self.stories[name].id for name in names]

    def _keyword(self, text):
        return Keyword.objects.get_or_create(key=text, text=text, is_name=text[0].isupper())[0].id

    def _store(self, number):
        chance, first = random.Random(number), OTHER_IDS + (number + QUIET_DAYS) * OTHER_ARTICLES
        found = self._days.get(number, []) + [
            (id, self.sources[id % 3].id, id, chance.sample(range(50_000, 52_000), 8))
            for id in range(first, first + OTHER_ARTICLES)
        ]
        ids, sources, stories, held = zip(*found, strict=True)
        articles, entries = np.zeros(len(ids), ARTICLE_COLUMNS), np.zeros(len(ids), ENTRY_COLUMNS)
        articles["id"], articles["source"], entries["id"], entries["story"] = (
            ids,
            sources,
            ids,
            stories,
        )
        held = rows.from_lists(held)
        DayKeywords(day=day(number), articles=articles, head=held, top=held, held=held).save()
        DayStories(day=day(number), entries=entries).save()


@built_once
def whole_season():
    return Season().publish(NEWS)
