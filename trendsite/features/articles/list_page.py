"""Lists exactly the articles behind a figure on another page."""

import numpy as np
from django.http import HttpRequest, HttpResponseBase

from analytics.findings.articles import listing
from analytics.findings.names import typed
from analytics.findings.stories.headlines import Headline, headlines
from analytics.findings.storylines.queries import one_storyline
from analytics.findings.themes.shares import named_themes
from analytics.findings.topics.names import topic_names
from analytics.store import table
from analytics.store.story_columns import story_columns
from analytics.store.table import ArticleTable
from trendsite.features.articles.feature import feature
from trendsite.web import links
from trendsite.web.page import paginate, show
from trendsite.web.search_form import FIELDS
from trendsite.web.selection import SELECTION_PARAMETERS, Selection


@feature.page("articles/", "articles")
def articles_page(request: HttpRequest) -> HttpResponseBase:
    selection = Selection.read(request.GET)
    # The whole archive would be no use as a list, so without a condition it opens as Trends does.
    scope = selection.scope if selection.conditions - {"timed"} else selection.scope_or(None)
    searches, story, trend = selection.searches, selection.story, selection.row
    everything = table.load(scope)
    found = selection.among(everything)
    page = paginate(request, listing.NewestFirst(found))
    names = list(selection.keywords)
    named = [typed.read(name)[0] for name in selection.name]
    first = searches[0] if searches else None
    context = {
        "scope": scope,
        "keywords": names,
        "terms": [search.query.label for search in searches] + names + named,
        "search": first,
        "fields": FIELDS[first.fields] if first and first.fields != "all" else "",
        "story": story or (trend and trend.story),
        "headline": trend.headline if trend else _headline(found) if story else None,
        "storyline": selection.storyline and one_storyline(selection.storyline, selection.as_of),
        "theme": named_themes([selection.theme]).get(selection.theme) if selection.theme else None,
        "topic": selection.topic
        and len(found)
        and topic_names(found.span()[1], [selection.topic])[selection.topic],
        "gone": None if trend else _plain_address(request, selection),
        "export": links.link(
            "export", scope, **{n: request.GET.getlist(n) for n in SELECTION_PARAMETERS}
        ),
        "count": len(found),
        "total": len(everything),
        "outlets": listing.outlet_counts(found),
        "page": page,
        "articles": listing.article_lines(page.object_list),
    }
    return show(request, "articles.html", context)


def _headline(found: ArticleTable) -> Headline | None:
    if not len(found):
        return None
    return headlines(found, story_columns(found), [np.arange(len(found))])[0]


def _plain_address(request: HttpRequest, asked: Selection) -> str | None:
    """Links to the keyword or story of a row that the front page no longer has."""
    plain = {"keyword": asked.trend, "story": asked.ongoing}
    return (
        links.changed(request, trend=None, ongoing=None, **plain) if any(plain.values()) else None
    )
