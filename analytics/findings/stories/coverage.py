"""The stories that other outlets ran and a chosen one surely did not."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
from django.db.models import Exists, OuterRef

from analytics.findings.appraisals.columns import appraisals
from analytics.findings.stories.headlines import Headline, headlines, shown_articles
from analytics.findings.stories.links import links_of
from analytics.findings.stories.main_stories import covered, groups_of
from analytics.findings.storylines.columns import storyline_column
from analytics.methods.ids import among
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import StoryColumns, story_columns
from analytics.store.table import ArticleTable
from analytics.store.tone_columns import tone_columns
from crawler import gaps
from crawler.models import Article, CollectedDay, Source

# An outlet that ran a story this long before or after the scope has not missed it.
MARGIN_DAYS = 14
# One outlet's series or advice is not news that another could miss.
LEAST_OUTLETS = 2
# An article this like one of a story's may be the outlet's own report, placed in another story.
DOUBTFUL_LIKENESS = 0.14
# A miss must surely be news: by its mean appraisal, and by its plainest title.
MOST_UNFIT, LEAST_PLAIN = 0.25, -0.15


@dataclass(frozen=True)
class MissedStory:
    id: int
    headline: Headline
    articles: int
    outlets: list[str]
    first_day: date
    last_day: date
    instead: int | None  # a linked story that the outlet did run
    nearest: Article | None  # the outlet's article that is most like it


@dataclass(frozen=True)
class Coverage:
    others: ArticleTable  # the other outlets' articles in the scope
    columns: StoryColumns
    own_stories: np.ndarray
    ran: int
    missed: np.ndarray  # story ids, those of most outlets first
    nearest: dict[int, int]  # by story that it is not in, the id of the outlet's likest article
    doubtful: np.ndarray  # the outlet is not in these, but has a like article or their storyline
    unjudged: int  # they fell on days for which the outlet's articles are not all in

    @property
    def judged(self) -> int:
        return self.ran + len(self.doubtful) + len(self.missed)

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
        nearest = shown_articles(self.nearest[story] for story in stories if story in self.nearest)
        return [
            MissedStory(
                id=story,
                headline=title,
                articles=len(group),
                outlets=sorted(names[source] for source in set(self.others.source[group].tolist())),
                first_day=self.others.date_of(self.others.day[group[0]]),
                last_day=self.others.date_of(self.others.day[group[-1]]),
                instead=instead.get(story),
                nearest=nearest.get(self.nearest.get(story, 0)),
            )
            for story, title, group in zip(stories, titles, groups, strict=True)
        ]


def outlets() -> list[Source]:
    """The sources that have ever been collected."""
    collected = CollectedDay.objects.filter(source=OuterRef("pk"))
    return list(Source.objects.filter(Exists(collected)))


def coverage(scope: Scope, outlet: int) -> Coverage:
    """What an outlet ran and missed. The scope's filters apply only to the others' articles."""
    margin = timedelta(days=MARGIN_DAYS)
    articles = table.load(Scope.of_days(scope.first_day - margin, scope.last_day + margin))
    columns = story_columns(articles)
    own, clustered = articles.source == outlet, columns.story != 0
    theirs = articles.within(scope) & clustered & ~own
    news = theirs & ~columns.routine
    others, story = articles.where(news), columns.story[news]

    stories, counts, outlets = covered(story, others.source)
    is_news = outlets >= min(LEAST_OUTLETS, np.count_nonzero(np.bincount(others.source)))
    # Several outlets also carry the same advertisement, or write the same feature.
    appraised = appraisals(others)
    is_news &= np.bincount(story, appraised["unfit"])[stories] < MOST_UNFIT * counts
    is_news &= among(stories, story[appraised["plain"] > LEAST_PLAIN])
    is_news &= np.bincount(story, tone_columns(others).promotion)[stories] < counts / 2
    stories = stories[is_news][np.lexsort((-counts[is_news], -outlets[is_news]))]
    own_stories = np.flatnonzero(np.bincount(columns.story[own & clustered]))
    ran = among(stories, own_stories)

    uncollected = gaps.uncollected_days(scope.first_day, scope.last_day, [outlet])
    blind_days = [(day - articles.first_day).days for day in uncollected]
    blind_days += np.unique(articles.day[own & ~clustered]).tolist()
    blind = among(stories, story[among(others.day, np.array(blind_days, int))])

    absent = stories[~ran & ~blind]
    places, likeness = _nearest(articles, columns, own, absent)
    storyline = storyline_column(articles)
    followed = (storyline != 0) & among(storyline, storyline[own])
    sure = (likeness < DOUBTFUL_LIKENESS) & ~among(absent, columns.story[followed])
    shown = places >= 0
    return Coverage(
        others=articles.where(theirs),
        columns=columns.where(theirs),
        own_stories=own_stories,
        ran=int(ran.sum()),
        missed=absent[sure],
        nearest=dict(zip(absent[shown].tolist(), articles.id[places[shown]].tolist(), strict=True)),
        doubtful=absent[~sure],
        unjudged=int((~ran & blind).sum()),
    )


def _nearest(
    articles: ArticleTable, columns: StoryColumns, own: np.ndarray, stories: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each story, the position of the outlet's likest article, and how like it is."""
    # This brings in SciPy, which most pages do without.
    from analytics.methods.nearest_articles import nearest

    numbers = np.full(columns.story.max(initial=0) + 1, -1)
    numbers[stories] = np.arange(len(stories))
    groups = np.where(columns.routine, -1, numbers[columns.story])
    return nearest(articles.head, articles.day, groups, np.flatnonzero(own))
