"""Serves the themes' shares of the news."""

from datetime import date
from typing import Literal

from django.http import Http404, HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.themes.one_theme import theme_detail
from analytics.findings.themes.shares import shares
from trendsite.features.themes.feature import ThemeParameters, feature
from trendsite.web.api.shapes import BriefStory, Counted, Listed, PathId, Shape
from trendsite.web.parameters import parameter
from trendsite.web.provenance import Provenance


class ThemeIntervals(ThemeParameters):
    by: Literal["month", "week", "day"] = parameter(_("The length of an interval."), "month")


class Stretch(Shape):
    first: date
    last: date
    articles: int


class Outlet(Shape):
    id: int
    name: str
    articles: int


class Totals(Shape):
    articles: int
    stretches: list[Stretch]
    outlets: list[Outlet]
    earlier: Stretch
    lately: Stretch


class Theme(Shape):
    """Counts a theme, out of the like counts in `out_of`. `change` is above 0 if it grows."""

    id: int
    name: str
    keywords: list[str]
    articles: int
    stretches: list[int]
    outlets: list[int]
    earlier: int
    lately: int
    change: float


class Themes(Listed[Theme], Counted):
    out_of: Totals


@feature.route(
    "/themes",
    _("Each theme’s share of the news, over time and by outlet. By default of the latest year."),
)
def themes(request: HttpRequest, asked: ThemeIntervals) -> Themes:
    found = shares(asked.scope, asked.by)
    return Themes.of(items=found.lines, out_of=found, about=asked.scope)


class ThemeStory(BriefStory):
    first_day: date
    last_day: date


class ThemeDetail(Theme, Counted):
    out_of: Totals
    stories: list[ThemeStory]


@feature.route("/themes/{theme_id}", _("One theme and its main stories."))
def theme(request: HttpRequest, theme_id: PathId, asked: ThemeIntervals) -> ThemeDetail:
    if not (found := theme_detail(asked.scope, theme_id, asked.by)):
        raise Http404
    about = Provenance(asked.scope, [(_("Theme"), found.line.name)])
    return ThemeDetail.of(found.line, out_of=found.shares, stories=found.stories, about=about)
