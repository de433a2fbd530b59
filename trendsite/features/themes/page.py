"""Shows all themes, and one of them."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from analytics.findings.articles import listing
from analytics.findings.themes.one_theme import theme_detail
from analytics.findings.themes.shares import Shares, ThemeLine, shares
from analytics.store.intervals import Step
from analytics.store.scope import Scope
from trendsite.features.themes import charts
from trendsite.features.themes.feature import ThemeParameters, feature
from trendsite.web import parameters
from trendsite.web.page import paginate, show

MOVERS_SHOWN = 5
ARTICLES_A_PAGE = 10


@feature.page("themes/", "themes")
def themes_page(request: HttpRequest) -> HttpResponseBase:
    scope = ThemeParameters.read(request.GET).scope
    by = parameters.choice(request.GET, "by", ["time", "outlet"])
    step = _step(scope, most_days=14, most_weeks=14)
    found = shares(scope, step)
    context: dict[str, object] = {"scope": scope, "shares": found}
    if found.lines:
        context |= {
            "by": by,
            "grid": charts.by_outlet(found, scope)
            if by == "outlet"
            else charts.by_time(found, scope, step),
            "movers": [
                (_("Growing"), found.growing[:MOVERS_SHOWN]),
                (_("Fading"), found.fading[:MOVERS_SHOWN]),
            ],
            "rows": [(line, _rates(line, found)) for line in found.lines],
            **_compared(scope, found),
        }
    return show(request, "themes/themes.html", context)


@feature.page("themes/<int:theme_id>/", "theme")
def theme_page(request: HttpRequest, theme_id: int) -> HttpResponseBase:
    scope = ThemeParameters.read(request.GET).scope
    known = 0 < theme_id <= parameters.LARGEST_ID
    found = known and theme_detail(scope, theme_id, _step(scope, most_days=60, most_weeks=110))
    if not found:
        raise Http404
    line = found.line
    page = paginate(request, found.article_ids, ARTICLES_A_PAGE)
    outlets = [
        (outlet, count, count / outlet.articles, replace(scope, sources=frozenset([outlet.id])))
        for outlet, count in zip(found.shares.outlets, line.outlets, strict=True)
    ][: charts.MOST_OUTLETS]
    counts = zip(line.stretches, found.shares.stretches, strict=True)
    context = {
        "scope": scope,
        "theme": line,
        "shares": found.shares,
        "timeline": charts.timeline(line, found.shares.stretches, scope),
        "busiest": max(counts, key=lambda pair: pair[0])[1],
        "stories": found.stories,
        "outlets": sorted(outlets, key=lambda row: -row[2]),
        "page": page,
        "articles": listing.article_lines(page.object_list),
        **_compared(scope, found.shares),
    }
    return show(request, "themes/theme.html", context)


def _step(scope: Scope, most_days: int, most_weeks: int) -> Step:
    days = len(scope.days)
    return "day" if days <= most_days else "week" if days <= 7 * most_weeks else "month"


def _compared(scope: Scope, found: Shares) -> dict[str, Scope]:
    return {
        "earlier": scope.over(found.earlier.first, found.earlier.last),
        "lately": scope.over(found.lately.first, found.lately.last),
    }


def _rates(line: ThemeLine, found: Shares) -> list[float | None]:
    return [
        count / part.articles if part.articles else None
        for count, part in zip(line.stretches, found.stretches, strict=True)
    ]
