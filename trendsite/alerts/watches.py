"""Finds what a watch matches, and the alerts that its owner may see."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple, cast

import numpy as np
from django.db.models import F, Min, QuerySet

from analytics.findings.bursts import queries as bursts
from analytics.findings.search.matching import Fields, Search, parse
from analytics.findings.search.results import StoryMatches, results
from analytics.findings.stories.headlines import shown_articles
from analytics.methods.tone.scale import BAD
from analytics.store import table
from analytics.store.scope import Scope, news_span
from analytics.store.table import ArticleTable
from analytics.store.tone_columns import tone_columns
from analytics.store.visible import visible_articles
from common import clock
from crawler.models import Article
from trendsite.models import Alert, Sighting, Watch
from trendsite.web.scope_form import latest_days

MOST_WATCHES = 50
PREVIEW_DAYS = 30
PREVIEW_STORIES = 5
ALERTS_SHOWN = 500
ALERTS_KEPT = timedelta(days=365)


@dataclass(frozen=True)
class Preview:
    scope: Scope
    search: Search
    found: ArticleTable
    bad: int
    bursts: int
    newest: list[StoryMatches]

    @property
    def articles_a_day(self) -> float:
        return len(self.found) / len(self.scope.days)


class Told(NamedTuple):
    alert: Alert
    article: Article
    repeats: list[Article]  # the visible ones, oldest first


def search_of(watch: Watch) -> Search:
    return Search(parse(watch.query), cast(Fields, watch.searched))


def preview(watch: Watch) -> Preview:
    """Works out what the watch matches in the latest weeks."""
    scope, search = watch.filtered(latest_days(PREVIEW_DAYS, news_span())), search_of(watch)
    timeline = bursts.timeline(scope, search)
    found = results(table.load(scope), search, "newest")
    return Preview(
        scope=scope,
        search=search,
        found=found.found,
        bad=int((tone_columns(found.found).tone == BAD).sum()),
        bursts=sum(burst.level == 1 for burst in timeline.bursts),
        newest=found.main_stories(PREVIEW_STORIES) if len(found.found) else [],
    )


def period_watched(watch: Watch) -> Scope:
    """Gives the days from its oldest match, or from when it began, up to today."""
    days = [
        watch.alerts.aggregate(day=Min("article__day"))["day"],
        watch.sightings.aggregate(day=Min("day"))["day"],
        watch.since and clock.day_of(watch.since),
    ]
    first = min([clock.today(), *filter(None, days)])
    return watch.filtered(Scope.of_days(first, clock.today()))


def without_an_alert(watch: Watch, matches: ArticleTable, shown: list[int]) -> list[int]:
    """Lists the ids of the matches that none of the `shown` alerts tells of, newest first."""
    told = [
        *Alert.objects.filter(id__in=shown).values_list("article", flat=True),
        *watch.sightings.filter(alert__in=shown).values_list("article", flat=True),
    ]
    others = matches.where(~np.isin(matches.id, told))
    return others.id[np.argsort(others.moments(), kind="stable")[::-1]].tolist()


def visible_alerts(alerts: QuerySet[Alert]) -> list[int]:
    """Lists the ids of the newest alerts, less those whose article is blocked."""
    newest = list(alerts.values_list("id", "article")[:ALERTS_SHOWN])
    visible = visible_articles(article for _, article in newest) if newest else set()
    return [id for id, article in newest if article in visible]


def with_articles(ids: list[int]) -> list[Told]:
    alerts = Alert.objects.filter(id__in=ids).select_related("watch").prefetch_related("deliveries")
    filed = Sighting.objects.filter(alert__in=ids).exclude(article=F("alert__article"))
    pairs = list(filed.order_by("day", "id").values_list("alert", "article"))
    visible = visible_articles(article for _, article in pairs) if pairs else set()
    articles = shown_articles([*visible, *(alert.article_id for alert in alerts)])
    repeats = defaultdict(list)
    for alert_id, article in pairs:
        if article in visible:
            repeats[alert_id].append(articles[article])
    return [Told(alert, articles[alert.article_id], repeats[alert.id]) for alert in alerts]
