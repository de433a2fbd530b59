"""The stories that other outlets ran and a chosen one did not."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
from django.db.models import Exists, OuterRef

from analytics.findings.stories.headlines import Headline, headlines
from analytics.findings.stories.links import links_of
from analytics.findings.stories.main_stories import covered, groups_of
from analytics.methods.ids import among
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import StoryColumns, story_columns
from analytics.store.table import ArticleTable
from crawler import gaps
from crawler.models import CollectedDay, Source

# An outlet that ran a story this long before or after the scope has not missed it.
MARGIN_DAYS = 14


@dataclass(frozen=True)
class MissedStory:
    id: int
    headline: Headline
    articles: int
    outlets: list[str]
    first_day: date
    last_day: date
    instead: int | None  # a linked story that the outlet did run


@dataclass(frozen=True)
class Coverage:
    others: ArticleTable  # the other outlets' articles in the scope
    columns: StoryColumns
    own_stories: np.ndarray
    ran: int
    missed: np.ndarray  # story ids, those of most outlets first
    unjudged: int  # they fell on days for which the outlet's articles are not all in

    @property
    def judged(self) -> int:
        return self.ran + len(self.missed)

    def lines(self, stories: Sequence[int]) -> list[MissedStory]:
        groups = groups_of(self.columns, stories)
        titles = headlines(self.others, self.columns, groups)
        names = dict(Source.objects.values_list("id", "name"))
        instead = {
            story.id: other.id
            for link in reversed(links_of(stories))
            for story, other in ((link.earlier, link.later), (link.later, link.earlier))
            if other.id in self.own_stories
        }
        return [
            MissedStory(
                id=story,
                headline=title,
                articles=len(group),
                outlets=sorted(names[source] for source in set(self.others.source[group].tolist())),
                first_day=self.others.date_of(self.others.day[group[0]]),
                last_day=self.others.date_of(self.others.day[group[-1]]),
                instead=instead.get(story),
            )
            for story, title, group in zip(stories, titles, groups, strict=True)
        ]


def outlets() -> list[Source]:
    """The sources that have ever been collected."""
    collected = CollectedDay.objects.filter(source=OuterRef("pk"))
    return list(Source.objects.filter(Exists(collected)))


def coverage(scope: Scope, outlet: int) -> Coverage:
    """The scope's filters choose among the others' articles. Any of the outlet's own counts."""
    margin = timedelta(days=MARGIN_DAYS)
    articles = table.load(Scope.of_days(scope.first_day - margin, scope.last_day + margin))
    columns = story_columns(articles)
    own, clustered = articles.source == outlet, columns.story != 0
    theirs = articles.within(scope) & clustered & ~own
    news = theirs & ~columns.routine
    others, story = articles.where(news), columns.story[news]

    stories, counts, outlets = covered(story, others.source)
    own_stories = np.flatnonzero(np.bincount(columns.story[own & clustered]))
    ran = among(stories, own_stories)

    uncollected = gaps.uncollected_days(scope.first_day, scope.last_day, [outlet])
    blind_days = [(day - articles.first_day).days for day in uncollected]
    blind_days += np.unique(articles.day[own & ~clustered]).tolist()
    blind = among(stories, story[among(others.day, np.array(blind_days, int))])

    order = np.lexsort((-counts, -outlets))
    return Coverage(
        others=articles.where(theirs),
        columns=columns.where(theirs),
        own_stories=own_stories,
        ran=int(ran.sum()),
        missed=stories[order[(~ran & ~blind)[order]]],
        unjudged=int((~ran & blind).sum()),
    )
