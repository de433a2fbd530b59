"""Exactly the articles behind a figure on another page."""

import numpy as np
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from analytics.queries import articles, table
from analytics.queries.keywords import find_keyword
from analytics.queries.scope import Scope
from analytics.queries.story_columns import in_story, story_columns
from analytics.queries.story_headlines import Headline, headlines
from analytics.queries.table import ArticleTable
from analytics.queries.themes import in_theme, named_themes
from analytics.queries.topic_columns import in_topic
from analytics.queries.topic_names import topic_name
from analytics.queries.trends import Trend, front_page
from trendsite.pages import links, parameters
from trendsite.pages.page import paginate, show
from trendsite.pages.parameters import InputError
from trendsite.pages.scope_form import ALL_DATES, parse_scope
from trendsite.pages.search_form import FIELDS, read_queries

MOST_KEYWORDS = 5


def articles_page(request: HttpRequest) -> HttpResponseBase:
    asked = [parameters.clean(text, "keyword") for text in request.GET.getlist("keyword") if text]
    if len(asked) > MOST_KEYWORDS:
        raise InputError(_("Give at most %(most)d keywords.") % {"most": MOST_KEYWORDS})
    keywords = [find_keyword(text) for text in asked]
    story = parameters.number(request.GET, "story", 0)
    theme = parameters.number(request.GET, "theme", 0)
    topic = parameters.number(request.GET, "topic", 0)
    searches = read_queries(request.GET)
    scope = parse_scope(
        request, ALL_DATES if asked or story or theme or topic or searches else None
    )
    everything = table.load(scope)
    found = articles.holding_all(everything, [k.id if k else 0 for k in keywords])
    for search in searches:
        found = found.where(search.mask(found))
    if request.GET.get("timed"):
        found = found.where(found.second >= 0)
    if story:
        found = found.where(in_story(found, story, parameters.day(request.GET, "as_of")))
    if theme:
        found = found.where(in_theme(found, theme))
    if topic:
        found = found.where(in_topic(found, topic))
    trend = gone = None
    if request.GET.get("trend") or request.GET.get("ongoing"):
        trend = _trend(request, scope)
        found = found.where(np.isin(found.id, trend.article_ids if trend else []))
        gone = None if trend else _plain_address(request)
    page = paginate(request, articles.newest_first(found))
    names = [k.text if k else text for k, text in zip(keywords, asked, strict=True)]
    first = searches[0] if searches else None
    context = {
        "scope": scope,
        "keywords": names,
        "terms": [search.query.text.lstrip("=") for search in searches] + names,
        "search": first,
        "fields": FIELDS[first.fields] if first and first.fields != "all" else "",
        "story": story or (trend and trend.story),
        "headline": trend.headline if trend else _headline(found) if story else None,
        "theme": named_themes([theme]).get(theme) if theme else None,
        "topic": topic and len(found) and topic_name(scope, topic),
        "gone": gone,
        "count": len(found),
        "total": len(everything),
        "outlets": articles.outlet_counts(found),
        "page": page,
        "articles": articles.article_lines(page.object_list),
    }
    return show(request, "articles.html", context)


def _headline(found: ArticleTable) -> Headline | None:
    if not len(found):
        return None
    return headlines(found, story_columns(found), [np.arange(len(found))])[0]


def _plain_address(request: HttpRequest) -> str:
    """The keyword or story of a row that the front page no longer has."""
    keyword, story = request.GET.get("trend"), request.GET.get("ongoing")
    return links.changed(request, trend=None, ongoing=None, keyword=keyword, story=story)


def _trend(request: HttpRequest, scope: Scope) -> Trend | None:
    """A row of the front page, which may span stories and ignores what happened later."""
    keyword = parameters.text(request.GET, "trend")
    story = parameters.number(request.GET, "ongoing", 0)
    front = front_page(scope)
    rows = [row for row in front.rising + front.ongoing if row.keyword == keyword]
    return next((row for row in rows if keyword or row.story == story), None)
