"""Finds what is new for each watch, and raises one alert for it.

Stories merge and split, so their ids cannot say what is new. A watch remembers articles instead:
a story is new while it holds none that the watch knows.
"""

import logging
from dataclasses import dataclass
from datetime import date, datetime, timedelta

import numpy as np
from django.db import transaction
from django.db.models import Max, Q, QuerySet

from analytics.findings.bursts import queries
from analytics.findings.search.matching import Search
from analytics.findings.stories.headlines import fit_to_name, stating_the_news
from analytics.models import StageRecord, Story
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import StoryColumns, story_columns
from analytics.store.table import ArticleTable
from common import clock
from crawler.models import Article
from trendsite.alerts import outbox
from trendsite.alerts.watches import ALERTS_KEPT, search_of
from trendsite.models import Alert, Delivery, Sighting, Watch

NEWS_DAYS = timedelta(days=3)  # an article published earlier is not news, however it arrived
MEMORY = timedelta(days=30)
CHECK_ANYWAY = timedelta(minutes=5)
MOST_SENT_A_DAY = 100  # for each watch

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Recent:
    """Holds the visible articles of the last weeks, read once for all watches."""

    scope: Scope
    articles: ArticleTable
    columns: StoryColumns
    # When a poll brought each, as a timestamp; 0 for old, imported or back-filled ones.
    arrived: np.ndarray

    @classmethod
    def load(cls) -> "Recent":
        today = clock.today()
        scope = Scope.of_days(today - MEMORY, today)
        articles = table.load(scope)
        polled = Article.objects.filter(day__gte=today - NEWS_DAYS, polled=True)
        arrived = {id: seen.timestamp() for id, seen in polled.values_list("id", "first_seen")}
        times = np.array([arrived.get(id, 0.0) for id in articles.id.tolist()])
        return cls(scope, articles, story_columns(articles), times)

    def standing_for(self, places: np.ndarray) -> Alert:
        [best] = stating_the_news(self.articles, self.columns, [fit_to_name(self.columns, places)])
        return Alert(article_id=int(self.articles.id[best]), story=int(self.columns.story[best]))


def due_watches() -> QuerySet[Watch]:
    """Finds the watches that have not been checked since a stage last did something."""
    stale = clock.now() - CHECK_ANYWAY
    analysed = StageRecord.objects.aggregate(last=Max("finished"))["last"] or stale
    running = Watch.objects.filter(since__isnull=False, owner__is_active=True)
    return running.filter(Q(checked=None) | Q(checked__lte=max(stale, analysed)))


def check_watches() -> None:
    started, watches = clock.now(), list(due_watches())
    if not watches:
        return
    recent = Recent.load()
    for watch in watches:
        try:
            check(watch, recent)
        except Exception:
            # One watch's fault must not silence the others.
            log.exception("Watch %s could not be checked", watch.id)
    for watch in watches:
        Watch.objects.filter(id=watch.id, since=watch.since).update(checked=started)
    Sighting.objects.filter(day__lt=recent.scope.first_day).delete()
    if len(recent.articles.id):  # by a clock that is far ahead, no news is recent and all is old
        Alert.objects.filter(created__lt=started - ALERTS_KEPT).delete()


def check(watch: Watch, recent: Recent) -> None:
    assert watch.since
    articles, search = recent.articles, search_of(watch)
    news = articles.within(watch.filtered(recent.scope)) & ~recent.columns.routine
    news &= recent.columns.story != 0
    arrivals = np.flatnonzero(news & (recent.arrived >= watch.since.timestamp()))
    arrivals = arrivals[search.mask_of_ids(articles.id[arrivals])]
    if not len(arrivals):
        return
    sighted = list(watch.sightings.values_list("article", flat=True))
    known = np.isin(articles.id, sighted)
    fresh = arrivals[~known[arrivals]]
    if not len(fresh):
        return
    if watch.kind == Watch.Kind.BURSTS:
        alerts = _new_bursts(watch, search, recent, fresh)
    else:
        known[_there_before(watch.since, search, recent, news, fresh)] = True
        alerts = _new_stories(watch, recent, fresh, known)
    sightings = [
        Sighting(watch=watch, article_id=id, day=articles.date_of(day))
        for id, day in zip(articles.id[fresh].tolist(), articles.day[fresh], strict=True)
    ]
    with transaction.atomic():
        # If the watch was edited, or another process has just checked it, the next check decides.
        same = Watch.objects.select_for_update().filter(id=watch.id, since=watch.since).first()
        if same and same.sightings.count() == len(sighted):
            Sighting.objects.bulk_create(sightings)
            _raise(same, alerts)


def _there_before(
    since: datetime, search: Search, recent: Recent, news: np.ndarray, fresh: np.ndarray
) -> np.ndarray:
    """Finds the matches in these articles' stories that the watch's preview could already show."""
    stories, ids = recent.columns.story, recent.articles.id
    places = np.flatnonzero(news & np.isin(stories, stories[fresh]))
    places = places[search.mask_of_ids(ids[places])]
    stored = Article.objects.only("first_seen").in_bulk(ids[places].tolist())
    return places[np.isin(ids[places], [id for id, a in stored.items() if a.first_seen < since])]


def _new_stories(watch: Watch, recent: Recent, fresh: np.ndarray, known: np.ndarray) -> list[Alert]:
    stories = recent.columns.story
    new = set(np.setdiff1d(stories[fresh], stories[known]).tolist())
    if new:
        # The articles that it was told by may be long past, or blocked by now.
        told = set(watch.alerts.values_list("story", flat=True))
        new -= {story.id for story in Story.objects.survivors(told).values()}
    return [recent.standing_for(fresh[stories[fresh] == story]) for story in sorted(new)]


def _new_bursts(watch: Watch, search: Search, recent: Recent, fresh: np.ndarray) -> list[Alert]:
    alerts = []
    for burst in queries.timeline(watch.filtered(recent.scope), search).bursts:
        inside = queries.during(recent.articles, fresh, burst)
        if burst.level == 1 and len(inside) and not _was_told(watch, burst.start, burst.end):
            stories = recent.columns.story[inside]
            alert = recent.standing_for(inside[stories == np.bincount(stories).argmax()])
            alert.burst_start, alert.burst_end = burst.start, burst.end
            alert.burst_articles = burst.articles
            alerts.append(alert)
    return alerts


def _was_told(watch: Watch, start: date, end: date) -> bool:
    """Says whether an earlier alert touches these days. A burst's edges move as articles come."""
    day = timedelta(days=1)
    return watch.alerts.filter(burst_end__gte=start - day, burst_start__lte=end + day).exists()


def _raise(watch: Watch, alerts: list[Alert]) -> None:
    now, channels = clock.now(), outbox.channels(watch)
    today = watch.alerts.filter(created__gte=clock.start_of(clock.today())).count()
    for number, alert in enumerate(alerts, start=today + 1):
        alert.watch, alert.created = watch, now
        alert.held_back = bool(channels) and number > MOST_SENT_A_DAY
    Alert.objects.bulk_create(alerts)
    Delivery.objects.bulk_create(
        delivery
        for alert in alerts
        if not alert.held_back
        for delivery in outbox.deliveries(watch, alert)
    )
