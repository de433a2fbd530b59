"""Finds what a watch matches, and the alerts that its owner may see."""

from dataclasses import dataclass
from datetime import timedelta
from typing import cast

import numpy as np
from django.db.models import QuerySet

from analytics.findings.bursts import queries as bursts
from analytics.findings.search.matching import Fields, Search, parse
from analytics.findings.search.results import StoryMatches, results
from analytics.findings.stories.headlines import shown_articles
from analytics.store import table
from analytics.store.scope import Scope, news_span
from analytics.store.visible import visible_articles
from crawler.models import Article
from trendsite.models import Alert, Watch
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
    articles: int
    stories: int
    bursts: int
    newest: list[StoryMatches]

    @property
    def stories_a_day(self) -> float:
        return self.stories / len(self.scope.days)


def search_of(watch: Watch) -> Search:
    return Search(parse(watch.query), cast(Fields, watch.searched))


def preview(watch: Watch) -> Preview:
    """Works out what the watch would have told of in the latest weeks."""
    scope, search = watch.filtered(latest_days(PREVIEW_DAYS, news_span())), search_of(watch)
    timeline = bursts.timeline(scope, search)
    found = results(table.load(scope), search, "newest")
    news = ~found.columns.routine
    stories = len(np.unique(found.group[news]))
    return Preview(
        scope=scope,
        search=search,
        articles=int(news.sum()),
        stories=stories,
        bursts=sum(burst.level == 1 for burst in timeline.bursts),
        newest=found.main_stories(PREVIEW_STORIES) if stories else [],
    )


def visible_alerts(alerts: QuerySet[Alert]) -> list[int]:
    """Lists the ids of the newest alerts, less those whose article is blocked."""
    newest = list(alerts.values_list("id", "article")[:ALERTS_SHOWN])
    visible = visible_articles(article for _, article in newest) if newest else set()
    return [id for id, article in newest if article in visible]


def with_articles(ids: list[int]) -> list[tuple[Alert, Article]]:
    alerts = Alert.objects.filter(id__in=ids).select_related("watch").prefetch_related("deliveries")
    articles = shown_articles(alert.article_id for alert in alerts)
    return [(alert, articles[alert.article_id]) for alert in alerts]
