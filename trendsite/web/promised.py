"""Finds the headline that a link promised, so that the page it opens can show the same one."""

import numpy as np
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from analytics.findings.stories.headlines import Headline, headline_at
from analytics.store import table
from analytics.store.story_columns import StoryColumns, story_columns
from analytics.store.table import ArticleTable
from analytics.store.visible import visible_articles
from trendsite.web.parameters import Id, Parameters, parameter


class Promised(Parameters):
    headline: Id | None = parameter(_("The article whose title heads the page."))


def promised_headline(
    request: HttpRequest, articles: ArticleTable, columns: StoryColumns
) -> Headline | None:
    """None unless it is one of these articles, so a link cannot show a hidden one."""
    places = np.flatnonzero(articles.id == Promised.read(request.GET).headline)
    return headline_at(articles, columns, int(places[0])) if len(places) else None


def where_it_went(request: HttpRequest, articles: ArticleTable) -> HttpResponseBase | None:
    """Leads on to the promised article's story, if it has left these since the link was made."""
    id = Promised.read(request.GET).headline
    if not id or id in articles.id or not visible_articles([id]):
        return None
    stories = story_columns(table.unmasked_among([id])).story
    if not stories.any() or (address := reverse("story", args=[stories[0]])) == request.path:
        return None
    return redirect(f"{address}?headline={id}")
