"""Shows a reader's suggestions and saved articles. Whose they are is never a parameter."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from analytics.findings.articles.listing import ArticleLine, article_lines
from common import clock
from trendsite.features.for_you import ranking, saves
from trendsite.features.for_you.feature import SuggestionParameters, feature
from trendsite.web import page, parameters
from trendsite.web.access import signed_in
from trendsite.web.charts.style import Chart

COLUMNS = ["title", "description", "source", "published", "url"]
REASON_COLUMNS = ["because_title", "because_url", "same_story", "shared_keywords", "shared_theme"]


@feature.page("for-you/", "for_you")
@login_required
@never_cache
def for_you_page(request: HttpRequest) -> HttpResponseBase:
    owner = signed_in(request)
    scope = SuggestionParameters.read(request.GET).scope
    found = ranking.suggestions(owner, scope)
    rows = (
        (*_cells(s.article), s.because.title, s.because.url, s.same_story, s.keywords, s.theme)
        for s in found
    )
    context = {
        "scope": scope,
        "suggestions": found,
        "saves": len(saves.saved_ids(owner)),
        "file": Chart("suggestions", _("For you"), {}, COLUMNS + REASON_COLUMNS, rows),
    }
    return page.show(request, "for_you/suggestions.html", context)


@feature.page("saved/", "saved")
@login_required
@never_cache
def saved_page(request: HttpRequest) -> HttpResponseBase:
    ids = saves.saved_ids(signed_in(request))
    shown = page.paginate(request, ids)
    lines = article_lines(ids if "download" in request.GET else shown)
    context = {
        "articles": lines,
        "page": shown,
        "saves": len(ids),
        "file": Chart("saved", _("Saved"), {}, COLUMNS, map(_cells, lines)),
    }
    return page.show(request, "for_you/saved.html", context)


@feature.page("saved/change/", "save")
@login_required
@require_POST
def save_article(request: HttpRequest) -> HttpResponseBase:
    owner = signed_in(request)
    if article := parameters.number(request.POST, "unsave", 0):
        saves.unsave(owner, article)
    else:
        try:
            saves.save(owner, parameters.number(request.POST, "save", 0))
        except ValidationError as error:
            raise parameters.InputError(error.message) from error
    if "next" not in request.POST:  # from saves.js, which stays on its page
        return HttpResponse(status=204)
    return page.back(request, "saved")


def _cells(line: ArticleLine) -> tuple[object, ...]:
    moment = line.published and line.published.astimezone(clock.VIETNAM)
    published = moment.date() if moment and not line.time_known else moment
    return line.title, line.lead, line.outlet, published, line.url
