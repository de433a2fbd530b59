"""Serves the caller's saved articles and suggestions."""

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.articles.listing import article_lines
from trendsite.features.for_you import ranking, saves
from trendsite.features.for_you.feature import SuggestionParameters, feature
from trendsite.web.api import access
from trendsite.web.api.shapes import Counted, IdOrNone, Listed, Mention, Paged, Paging, Shape


@feature.route("/saved", _("Your saved articles."))
def saved(request: HttpRequest, paging: Paging) -> Paged[Mention]:
    ids = saves.saved_ids(access.signed_in(request))
    return Paged[Mention].of(paging.part(request, ids, article_lines))


class Suggestion(Shape):
    """Suggests an article. `because` is the saved article that it is most like."""

    article: Mention
    story: IdOrNone
    because: Mention
    same_story: bool
    keywords: list[str]
    theme: str


class Suggestions(Listed[Suggestion], Counted):
    pass


@feature.route("/for-you", _("Recent articles like those that you saved."))
def for_you(request: HttpRequest, asked: SuggestionParameters) -> Suggestions:
    found = ranking.suggestions(access.signed_in(request), asked.scope)
    return Suggestions.of(items=found, about=asked.scope)
