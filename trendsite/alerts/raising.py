"""Finds what is new for each watch, raises an alert for it, and files repeats under that."""

import logging
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
from django.db import transaction
from django.db.models import Max, Q, QuerySet

from analytics.findings.bursts import queries
from analytics.findings.search.matching import Search
from analytics.findings.stories.headlines import fit_to_name, stating_the_news
from analytics.methods.news import repeats
from analytics.methods.tone.scale import BAD
from analytics.models import StageRecord
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import StoryColumns, story_columns
from analytics.store.table import ArticleTable
from analytics.store.tone_columns import tone_columns
from common import clock
from crawler.models import Article
from trendsite.alerts import outbox
from trendsite.alerts.watches import ALERTS_KEPT, search_of
from trendsite.models import Alert, Delivery, Sighting, Watch

NEWS_DAYS = timedelta(days=3)  # an article published earlier is not news, however it arrived
MEMORY = timedelta(days=30)
CHECK_ANYWAY = timedelta(minutes=5)
MOST_SENT_A_DAY = 100  # for each watch
MOST_AT_ONCE = 500  # arrivals
MOST_REMEMBERED = 1000  # the latest matches, with which arrivals are compared

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Recent:
    """Holds the visible articles of the last weeks, read once for all watches."""

    scope: Scope
    articles: ArticleTable
    columns: StoryColumns
    tone: np.ndarray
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
        return cls(scope, articles, story_columns(articles), tone_columns(articles).tone, times)

    def in_order(self, places: np.ndarray) -> np.ndarray:
        """Sorts positions by the time of publication."""
        places = np.sort(places)
        return places[np.argsort(self.articles.at(places).moments(), kind="stable")]

    def tellings(self, places: np.ndarray) -> list[repeats.Telling]:
        ids = self.articles.id[places].tolist()
        stored = Article.objects.only("title", "description").in_bulk(ids)
        columns = self.articles.day, self.articles.source, self.columns.story, self.tone
        return [
            repeats.Telling(
                stored[id].title, stored[id].description, *(int(c[place]) for c in columns)
            )
            for id, place in zip(ids, places, strict=True)
        ]

    def standing_for(self, places: np.ndarray) -> Alert:
        [best] = stating_the_news(self.articles, self.columns, [fit_to_name(self.columns, places)])
        return Alert(article_id=int(self.articles.id[best]), story=int(self.columns.story[best]))


class News(NamedTuple):
    alerts: list[Alert]  # not yet saved
    alert_of: dict[int, Alert]  # by position, the new or earlier alert that tells its news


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
    Sighting.objects.filter(day__lt=recent.scope.first_day, alert=None).delete()
    if len(recent.articles.id):  # by a clock that is far ahead, no news is recent and all is old
        Alert.objects.filter(created__lt=started - ALERTS_KEPT).delete()


def check(watch: Watch, recent: Recent) -> None:
    assert watch.since
    articles, search = recent.articles, search_of(watch)
    inside = articles.within(watch.filtered(recent.scope)) & (recent.columns.story != 0)
    if watch.kind == Watch.Kind.BAD:
        # The others stay unsighted, so one that an editor corrects to bad can still alert.
        inside &= recent.tone == BAD
    arrivals = np.flatnonzero(inside & (recent.arrived >= watch.since.timestamp()))
    arrivals = arrivals[search.mask_of_ids(articles.id[arrivals])]
    while len(arrivals):
        ids = articles.id[arrivals]
        sighted = _sighted(watch, ids)
        waiting = recent.in_order(arrivals[~np.isin(ids, list(sighted))])
        fresh, arrivals = waiting[:MOST_AT_ONCE], waiting[MOST_AT_ONCE:]
        if not len(fresh):
            return
        if watch.kind == Watch.Kind.BURSTS:
            reports = fresh[~recent.columns.routine[fresh]]
            news = News(_new_bursts(watch, search, recent, reports), {})
        elif watch.kind == Watch.Kind.ARTICLES:
            news = News([recent.standing_for(place) for place in fresh[:, None]], {})
        else:
            matches = np.flatnonzero(inside & search.mask(articles))
            news = _new_events(watch, recent, np.setdiff1d(matches, waiting), fresh)
        with transaction.atomic():
            # If it was edited, or another process has just checked it, the next check decides.
            same = Watch.objects.select_for_update().filter(id=watch.id, since=watch.since).first()
            if not same or _sighted(same, ids) != sighted:
                return
            _raise(same, news.alerts)
            Sighting.objects.bulk_create(_sightings(same, recent, fresh, news))


def _sighted(watch: Watch, ids: np.ndarray) -> set[int]:
    """Finds the articles that the watch has dealt with, from the lowest of these ids on."""
    return {
        id
        for rows in (watch.sightings, watch.alerts)
        for id in rows.filter(article__gte=int(ids.min())).values_list("article", flat=True)
    }


def _sightings(watch: Watch, recent: Recent, fresh: np.ndarray, news: News) -> list[Sighting]:
    return [
        Sighting(
            watch=watch,
            article_id=int(recent.articles.id[place]),
            day=recent.articles.date_of(recent.articles.day[place]),
            alert=news.alert_of.get(place),
        )
        for place in fresh.tolist()
    ]


def _new_events(watch: Watch, recent: Recent, earlier: np.ndarray, fresh: np.ndarray) -> News:
    """Parts the fresh matches into repeats and new events. A digest can only be a repeat."""
    routine = recent.columns.routine
    earlier = recent.in_order(earlier[~routine[earlier]])[-MOST_REMEMBERED:]
    alert_of = _told(watch, recent)
    fresh = fresh[np.argsort(routine[fresh], kind="stable")]
    places = [*earlier.tolist(), *fresh.tolist()]
    told = np.array([place in alert_of for place in earlier.tolist()], bool)
    found = repeats.repeated(recent.tellings(earlier), told, recent.tellings(fresh))
    first_of: dict[int, int] = {}
    for place, other in zip(fresh.tolist(), found, strict=True):
        if other == repeats.NEW:
            first_of[place] = place
        elif places[other] in alert_of:
            alert_of[place] = alert_of[places[other]]
        else:
            first_of[place] = first_of[places[other]]
    alerts = []
    for first in dict.fromkeys(first_of.values()):
        if not routine[first]:
            event = [place for place, own in first_of.items() if own == first]
            alerts.append(recent.standing_for(np.sort(event)))
            alert_of |= dict.fromkeys(event, alerts[-1])
    return News(alerts, alert_of)


def _told(watch: Watch, recent: Recent) -> dict[int, Alert]:
    """Gives the alert of each position that has one. A blocked article's alert takes no repeats."""

    def place(article: int) -> int:
        return int(recent.articles.position_of.take(article, mode="clip"))

    raised = watch.alerts.filter(created__gte=recent.scope.start)
    alerts = {alert.id: alert for alert in raised if place(alert.article_id) >= 0}
    filed = watch.sightings.filter(alert__in=raised).values_list("article", "alert")
    pairs = [*filed, *((alert.article_id, id) for id, alert in alerts.items())]
    return {place(article): alerts[id] for article, id in pairs if id in alerts}


def _new_bursts(watch: Watch, search: Search, recent: Recent, fresh: np.ndarray) -> list[Alert]:
    alerts = []
    for burst in queries.timeline(watch.filtered(recent.scope), search).bursts:
        inside = queries.during(recent.articles, fresh, burst)
        if burst.level == 1 and len(inside) and not _was_told(watch, burst.start, burst.end):
            stories = recent.columns.story[inside]
            alert = recent.standing_for(np.sort(inside[stories == np.bincount(stories).argmax()]))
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
