"""Serves what is rising and what goes on."""

from datetime import date

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.trends.queries import front_page
from trendsite.features.trends.feature import feature
from trendsite.web.api.shapes import Counted, Headline, IdOrNone, Listed, Shape, taken_from
from trendsite.web.scope_form import Scoped


class Trend(Shape):
    """Describes a trend. `times` is `keyword_articles` (`keyword` in the head) over `normal`."""

    keyword: str
    keywords: list[str]
    story: IdOrNone
    headline: Headline
    articles: int
    article_ids: list[int]
    outlets: int
    keyword_articles: int
    normal: float
    times: float
    since: date
    daily: list[int] = taken_from("spark")


class Trends(Listed[Trend], Counted):
    ongoing: list[Trend]
    has_baseline: bool
    out_of: int


@feature.route("/trends", _("What is rising, and what goes on. By default in the last 24 hours."))
def trends(request: HttpRequest, asked: Scoped) -> Trends:
    front = front_page(asked.scope)
    return Trends.of(front, items=front.rising, out_of=front.articles, about=asked.scope)
