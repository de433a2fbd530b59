"""Serves the caller's watches and alerts."""

from datetime import date
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from trendsite import models
from trendsite.alerts.watches import visible_alerts, with_articles
from trendsite.features.watches.feature import feature
from trendsite.web.api import access
from trendsite.web.api.shapes import (
    IdOrNone,
    Listed,
    Mention,
    Moment,
    Paged,
    Paging,
    Shape,
    taken_from,
)


class Watch(Shape):
    """Describes a watch. `since` is null while it is paused."""

    id: int
    name: str
    query: str
    fields: str = taken_from("searched")
    sources: list[int]
    categories: list[int]
    tones: list[str]
    promotion: bool | None
    kind: str
    since: Moment | None


@feature.route("/watches", _("Your watches."))
def watches(request: HttpRequest) -> Listed[Watch]:
    return Listed[Watch].of(items=list(access.signed_in(request).watches.all()))


class Alert(Shape):
    id: int
    watch_id: int
    created: Moment
    read: bool
    story: IdOrNone
    article: Mention
    repeats: list[Mention]
    burst_start: date | None
    burst_end: date | None
    burst_articles: int | None


@feature.route("/alerts", _("Your latest alerts."))
def alerts(request: HttpRequest, paging: Paging) -> Paged[Alert]:
    own = models.Alert.objects.filter(watch__owner=access.signed_in(request))
    return Paged[Alert].of(paging.part(request, visible_alerts(own), _alerts))


def _alerts(ids: list[int]) -> list[dict[str, Any]]:
    return [vars(told.alert) | told._asdict() for told in with_articles(ids)]
