"""Gathers what changed in a period's news, and what the reader's watches found."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from analytics.findings.search.matching import Search
from analytics.findings.search.results import StoryMatches, results
from analytics.findings.top_news.changes import Changes, changes
from analytics.findings.trends.period import Period
from analytics.store import table
from analytics.store.scope import Scope
from common import clock
from crawler import gaps
from trendsite.alerts.watches import search_of
from trendsite.models import Watch
from trendsite.web import wording
from trendsite.web.provenance import Provenance
from trendsite.web.scope_bar import describe

NEARLY_OVER = timedelta(hours=1)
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
    changes: Changes
    missing: list[date]  # days without a whole collection
    partly: set[date]  # those of them that have articles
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
    def caveat(self) -> str:
        """Warns of days that were not collected whole."""
        if not (self.missing and self.articles):
            return ""
        if len(self.partly) == len(self.missing):
            return _("This period was only partly collected, so some of its news may be missing.")
        return _("Some days of this period were not collected, so their news is missing here.")

    @property
    def provenance(self) -> Provenance:
        return Provenance(self.scope)


def briefing(scope: Scope, reader: User | None) -> Briefing:
    period = Period.load(scope)
    missing = gaps.uncollected_days(
        scope.first_day, min(scope.last_day, clock.today()), scope.sources
    )
    watches = list(Watch.objects.filter(owner=reader, since__isnull=False)) if reader else []
    return Briefing(
        scope=scope,
        articles=len(period.articles),
        changes=changes(period, is_whole=not missing and scope.end <= clock.now() + NEARLY_OVER),
        missing=missing,
        partly=gaps.partly_collected(missing, scope.sources),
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
