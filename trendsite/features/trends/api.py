"""Serves the top news, and what is rising."""

from datetime import date

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.top_news import queries
from analytics.findings.trends.period import Period
from analytics.findings.trends.queries import front_page
from trendsite.features.trends.feature import TopNewsParameters, feature
from trendsite.web.api.shapes import Counted, Headline, IdOrNone, Listed, Mention, Shape, taken_from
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


class Rise(Shape):
    """`times` is `keyword_articles` (`keyword` in the head) over `normal`."""

    keyword: str
    keyword_articles: int
    normal: float
    times: float


class RowDevelopment(Shape):
    article: Mention
    story: IdOrNone


class NewsRow(Shape):
    """Describes one event. `rise` is null unless a keyword of its own is clearly above normal."""

    headline: Headline
    story: IdOrNone
    storyline: IdOrNone
    articles: int
    article_ids: list[int]
    outlets: int
    keywords: list[str]
    rise: Rise | None
    since: date | None
    daily: list[int] = taken_from("spark")
    developments: list[RowDevelopment]


class TopNews(Listed[NewsRow], Counted):
    out_of: int


@feature.route("/top-news", _("The front page's ten rows. By default in the last 24 hours."))
def top_news(request: HttpRequest, asked: TopNewsParameters) -> TopNews:
    period = Period.load(asked.scope)
    rows = queries.top_news(period, asked.order)
    return TopNews.of(items=rows, out_of=len(period.articles), about=asked.scope)


@feature.route("/trends", _("What is rising, and what goes on. By default in the last 24 hours."))
def trends(request: HttpRequest, asked: Scoped) -> Trends:
    front = front_page(asked.scope)
    return Trends.of(front, items=front.rising, out_of=front.articles, about=asked.scope)
