"""Reports, briefings, and what belongs to the caller."""

from datetime import date
from typing import Any, cast

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.articles.listing import article_lines
from analytics.findings.comparisons import report as report_queries
from analytics.findings.search.matching import Search
from trendsite.alerts.briefing import briefing as briefing_of
from trendsite.alerts.watches import visible_alerts, with_articles
from trendsite.features.articles.api import StoryMatches
from trendsite.features.for_you import ranking as suggesting
from trendsite.features.for_you.saves import saved_ids
from trendsite.features.keywords.api import Trend, whole_days
from trendsite.features.report import page as report_page
from trendsite.features.stories.api import Story
from trendsite.models import Alert as StoredAlert
from trendsite.models import Watch as StoredWatch
from trendsite.web.api import access
from trendsite.web.api import parameters as takes
from trendsite.web.api.routing import route
from trendsite.web.api.shapes import (
    Counted,
    IdOrNone,
    Listed,
    Mention,
    Moment,
    Paged,
    Shape,
    about,
    listed,
    paged,
    taken_from,
)
from trendsite.web.provenance import Provenance
from trendsite.web.scope_form import parse_scope
from trendsite.web.search_form import read_query


class Tally(Shape):
    mentions: int
    in_headline: int
    in_passing: int
    out_of: int = taken_from("articles")


class OutletTally(Shape):
    id: int
    name: str
    now: Tally
    before: Tally


class ReportInterval(Shape):
    first_day: date
    last_day: date
    tally: Tally


class ReportMention(Shape):
    id: int
    outlet: str
    title: str
    url: str
    published: Moment | None
    time_known: bool
    in_headline: bool


class Report(Paged[ReportMention], Counted):
    """`before` is for the period from `before_from` to `before_to`."""

    now: Tally
    before: Tally
    before_from: date
    before_to: date
    uncollected_before: list[date]
    outlets: list[OutletTally]
    intervals: list[ReportInterval]
    stories: list[StoryMatches]
    excluded_ids: list[int]
    lacks_bodies: bool
    waiting: int


@route(
    "/report",
    Report,
    _("Every mention of a search, against the period before. By default in the latest 30 days."),
    *takes.SEARCH,
    takes.parameter(
        "exclude",
        takes.several(takes.whole(10**9 - 1), report_page.MOST_EXCLUDED),
        _("The id of an article to leave out."),
    ),
    *takes.SCOPE,
    *takes.paging(takes.MOST_ITEMS),
)
def report(request: HttpRequest) -> Any:
    scope = whole_days(request, report_page.DEFAULT_DAYS)
    search = cast(Search, read_query(request.GET))
    found = report_queries.report(scope, search, report_page.read_excluded(request.GET))
    return {
        **vars(found),
        **paged(request, found.mention_ids, found.mentions),
        "before_from": found.earlier.first_day,
        "before_to": found.earlier.last_day,
        "about": about(report_page.report_provenance(found, search), [search]),
    }


class Watched(Shape):
    name: str
    query: str = taken_from("search", "query", "text")
    articles: int
    stories: list[StoryMatches]


class Briefing(Counted):
    out_of: int = taken_from("articles")
    has_baseline: bool
    rising: list[Trend]
    stories: list[Story]
    watched: list[Watched]


@route(
    "/briefing",
    Briefing,
    _("Trends, main stories and what your watches found. By default in the last 24 hours."),
    *takes.SCOPE,
)
def briefing(request: HttpRequest) -> Any:
    reader = request.user if isinstance(request.user, User) else None
    found = briefing_of(parse_scope(request), reader)
    return {**vars(found), "about": about(found.provenance)}


class Watch(Shape):
    """`since` is null while it is paused."""

    id: int
    name: str
    query: str
    fields: str = taken_from("searched")
    sources: list[int]
    categories: list[int]
    kind: str
    since: Moment | None


@route("/watches", Listed[Watch], _("Your watches."))
def watches(request: HttpRequest) -> Any:
    return listed(list(StoredWatch.objects.filter(owner=access.signed_in(request))))


class Alert(Shape):
    id: int
    watch_id: int
    created: Moment
    read: bool
    story: IdOrNone
    article: Mention
    burst_start: date | None
    burst_end: date | None
    burst_articles: int | None


@route("/alerts", Paged[Alert], _("Your latest alerts."), *takes.paging(takes.MOST_ITEMS))
def alerts(request: HttpRequest) -> Any:
    own = StoredAlert.objects.filter(watch__owner=access.signed_in(request))
    return paged(request, visible_alerts(own), _alerts)


def _alerts(ids: list[int]) -> list[dict[str, Any]]:
    return [vars(alert) | {"article": article} for alert, article in with_articles(ids)]


@route("/saved", Paged[Mention], _("Your saved articles."), *takes.paging(takes.MOST_ITEMS))
def saved(request: HttpRequest) -> Any:
    return paged(request, saved_ids(access.signed_in(request)), article_lines)


class Suggestion(Shape):
    """`because` is the saved article that it is most like."""

    article: Mention
    story: IdOrNone
    because: Mention
    same_story: bool
    keywords: list[str]
    theme: str


class Suggestions(Listed[Suggestion], Counted):
    pass


@route("/for-you", Suggestions, _("Recent articles like those that you saved."), *takes.SCOPE)
def for_you(request: HttpRequest) -> Any:
    user, scope = access.signed_in(request), parse_scope(request, suggesting.DEFAULT_DAYS)
    return {**listed(suggesting.suggestions(user, scope)), "about": about(Provenance(scope))}
