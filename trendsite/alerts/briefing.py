"""Gathers a period's trends, its other main stories, and what the reader's watches found."""

from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from analytics.findings.search.matching import Search
from analytics.findings.search.results import StoryMatches, results
from analytics.findings.stories import main_stories
from analytics.findings.stories.main_stories import StoryLine
from analytics.findings.trends import queries
from analytics.findings.trends.queries import Trend
from analytics.store import table
from analytics.store.scope import Scope
from trendsite.alerts.watches import search_of
from trendsite.models import Watch
from trendsite.web import wording
from trendsite.web.provenance import Provenance
from trendsite.web.scope_bar import describe

STORIES_SHOWN = 6
STORIES_A_WATCH = 3


@dataclass(frozen=True)
class Watched:
    name: str
    search: Search
    scope: Scope
    articles: int
    stories: list[StoryMatches]


@dataclass(frozen=True)
class Briefing:
    scope: Scope
    articles: int
    has_baseline: bool
    rising: list[Trend]
    stories: list[StoryLine]  # the largest that are in no trend
    watched: list[Watched]

    @property
    def title(self) -> str:
        names = {timedelta(days=1): _("Daily briefing"), timedelta(days=7): _("Weekly briefing")}
        return names.get(self.scope.end - self.scope.start, _("Briefing"))

    @property
    def dates(self) -> str:
        days = self.scope.days
        return wording.period(days[0], days[-1]) if len(days) > 2 else describe(self.scope)

    @property
    def provenance(self) -> Provenance:
        return Provenance(self.scope)


def briefing(scope: Scope, reader: User | None) -> Briefing:
    front, period = queries.front_page(scope), main_stories.period(scope)
    in_trends = {id for trend in front.rising for id in trend.article_ids}
    ids = period.articles.id[period.chosen].tolist()
    of_each = period.columns.story[period.chosen].tolist()
    told = {story for id, story in zip(ids, of_each, strict=True) if id in in_trends}
    others = [story for story in period.ranked.tolist() if story not in told][:STORIES_SHOWN]
    watches = list(Watch.objects.filter(owner=reader, since__isnull=False)) if reader else []
    return Briefing(
        scope=scope,
        articles=front.articles,
        has_baseline=front.has_baseline,
        rising=front.rising,
        stories=period.lines(others),
        watched=_watched(scope, watches) if watches else [],
    )


def _watched(scope: Scope, watches: list[Watch]) -> list[Watched]:
    """Runs each watch over the period, under its own filters rather than the briefing's."""
    everything = table.load(Scope(scope.start, scope.end))
    watched = []
    for watch in watches:
        own, search = watch.filtered(scope), search_of(watch)
        found = results(everything.where(everything.within(own)), search)
        main = found.main_stories(STORIES_A_WATCH) if len(found.found) else []
        watched.append(Watched(str(watch), search, own, len(found.found), main))
    return watched
