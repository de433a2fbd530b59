"""Storylines as a reader sees them: without blocked articles, and on a past day as known then."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from analytics.findings.stories import keywords
from analytics.findings.stories.first_reports import FirstReport, first_reports
from analytics.findings.stories.headlines import Headline, headlines
from analytics.findings.storylines import naming, timeline
from analytics.findings.storylines.columns import storyline_groups
from analytics.findings.storylines.models import Storyline, redirects
from analytics.methods.breaking import RUSH, moment_of_breaking
from analytics.methods.news.appraiser import states_news
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import StoryColumns, story_columns
from analytics.store.table import ArticleTable

OPENING_SHARE = 0.2
PREVIEW = 0.5  # a title that states no more than this may only say what is to come
LARGEST_ID = 2**31 - 1


@dataclass(frozen=True)
class StorylineArticles:
    """A storyline with all its visible articles, of which there is at least one."""

    storyline: Storyline
    articles: ArticleTable
    columns: StoryColumns

    @property
    def id(self) -> int:
        return self.storyline.id

    @cached_property
    def name(self) -> str:
        return _names_of([self])[self.id]

    @property
    def first_day(self) -> date:
        return self.articles.span()[0]

    @property
    def last_day(self) -> date:
        return self.articles.span()[1]

    @property
    def scope(self) -> Scope:
        return Scope.of_days(self.first_day, self.last_day)

    @property
    def news(self) -> ArticleTable:
        """Its articles without digests and templates."""
        return self.articles.where(~self.columns.routine)

    def stories(self) -> dict[int, np.ndarray]:
        """Each story's positions in `articles`, in the order in which the stories began."""
        stories: dict[int, list[int]] = {}
        for place, story in enumerate(self.columns.story.tolist()):
            stories.setdefault(story, []).append(place)
        return {story: np.array(places) for story, places in stories.items()}

    def headline(self) -> Headline:
        return headlines(self.articles, self.columns, [np.arange(len(self.articles))])[0]

    def developments(self) -> list[timeline.Development]:
        return timeline.developments(self.articles, self.columns)

    def first_reports(self) -> list[FirstReport]:
        """Who broke it: the first reports of the story that it began with.

        Empty if it had a run-up, as a congress or a typhoon has, and so no moment of breaking.
        """
        news, story = self.news, self.columns.story[~self.columns.routine]
        times = news.moments() / table.DAY
        if not len(news) or moment_of_breaking(times, news.source) != times.min():
            return []
        rush, first = story[times <= times.min() + RUSH], story[times.argmin()]
        # If the very first report is in a small story, nobody can be named with confidence.
        if np.count_nonzero(rush == first) < OPENING_SHARE * len(rush):
            return []
        reports = first_reports(news.where(story == first))
        stating = sum(states_news([report.article.title for report in reports]) > PREVIEW)
        return reports if 2 * stating > len(reports) else []

    def shift(self) -> keywords.Shift:
        """How its words changed from day to day."""
        return keywords.shift(self.articles)


def current(storyline_id: int, as_of: date | None = None) -> Storyline | None:
    """The storyline that this id stands for: itself, or the one that it was merged into."""
    if not 0 < storyline_id <= LARGEST_ID:
        return None
    return Storyline.objects.filter(id=redirects(as_of).get(storyline_id, storyline_id)).first()


def storylines(ids: Iterable[int], as_of: date | None = None) -> dict[int, StorylineArticles]:
    """By the ids given, in their order. One with no visible article by `as_of` is left out."""
    leads_to = redirects(as_of)
    ends = {id: leads_to.get(id, id) for id in map(int, ids) if 0 < id <= LARGEST_ID}
    stored = Storyline.objects.defer("founders").in_bulk(set(ends.values()))
    first = min((storyline.first_day for storyline in stored.values()), default=date.max)
    last = max((storyline.last_day for storyline in stored.values()), default=date.min)
    if first > (last := min(last, as_of or last)):
        return {}
    around = table.load(Scope.of_days(first, last))
    groups = storyline_groups(around, as_of)
    found = {id: around.at(groups[id]) for id in stored.keys() & groups.keys()}
    columns = story_columns(around, as_of)
    whole = {
        id: StorylineArticles(stored[id], articles, columns.where(groups[id]))
        for id, articles in found.items()
    }
    return {id: whole[end] for id, end in ends.items() if end in whole}


def one_storyline(storyline_id: int, as_of: date | None = None) -> StorylineArticles | None:
    return storylines([storyline_id], as_of).get(storyline_id)


def names(ids: Iterable[int], as_of: date | None = None) -> dict[int, str]:
    """These storylines' names by id, in a few queries however many they are."""
    found = storylines(ids, as_of)
    texts = _names_of(found.values())
    return {id: texts[one.id] for id, one in found.items()}


def _names_of(found: Iterable[StorylineArticles]) -> dict[int, str]:
    reports = {}
    for one in found:
        fit = ~one.columns.routine | one.columns.routine.all()
        reports[one.storyline] = naming.Reports(one.articles.where(fit), one.columns.story[fit])
    return naming.names(reports)
