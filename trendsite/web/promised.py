"""Finds the headline that a link promised, so that the page it opens can show the same one."""

import numpy as np
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.stories.headlines import Headline, headline_at
from analytics.store.story_columns import StoryColumns
from analytics.store.table import ArticleTable
from trendsite.web.parameters import Id, Parameters, parameter


class Promised(Parameters):
    headline: Id | None = parameter(_("The article whose title heads the page."))


def promised_headline(
    request: HttpRequest, articles: ArticleTable, columns: StoryColumns
) -> Headline | None:
    """None unless it is one of these articles, so a link cannot show a hidden one."""
    places = np.flatnonzero(articles.id == Promised.read(request.GET).headline)
    return headline_at(articles, columns, int(places[0])) if len(places) else None
