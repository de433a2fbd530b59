"""Shows one storyline: how it unfolded, who is in it, and every article."""

from itertools import groupby
from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from analytics.findings.stories.headlines import fit_to_name, shown_articles
from analytics.findings.stories.one_story import folded
from analytics.findings.storylines import contents, queries
from analytics.findings.storylines.queries import StorylineArticles
from trendsite.features.stories.article_list import article_list
from trendsite.features.stories.story_charts import shift_chart, volume_chart
from trendsite.features.storylines.feature import feature, find_storyline
from trendsite.web import page, parameters
from trendsite.web.promised import promised_headline, where_it_went
from trendsite.web.provenance import Provenance

STORIES_SHOWN = 6
MAJOR_SHARE = 4  # one development in so many is set larger, with its lead


@feature.page("storylines/<int:storyline_id>/", "storyline")
def storyline_page(request: HttpRequest, storyline_id: int) -> HttpResponseBase:
    storyline = find_storyline(storyline_id)
    if storyline.id != storyline_id:
        # Not permanent, since articles that arrive late can undo a merge.
        return redirect(reverse("storyline", args=[storyline.id], query=request.GET))
    found = queries.one_storyline(storyline.id)
    if found and (elsewhere := where_it_went(request, found.articles)):
        return elsewhere
    context = _account(found) | _articles(request, found) if found else {}
    return page.show(request, "storylines/storyline.html", {"id": storyline.id, **context})


def _account(found: StorylineArticles) -> dict[str, Any]:
    articles, scope, developments = found.articles, found.scope, found.developments()
    daily = np.bincount(articles.day)
    main = contents.members(found, contents.main_stories(found)[:STORIES_SHOWN].tolist())
    reports = fit_to_name(found.columns, np.arange(len(articles)))
    latest = int(articles.id[reports[articles.at(reports).moments().argmax()]])
    return {
        "storyline": found,
        "scope": scope,
        "provenance": Provenance(scope, [(_("Storyline"), str(found.id))]),
        "query": f"storyline:{found.id}",
        "count": len(articles),
        "stories": len(np.unique(found.columns.story)),
        "outlets": len(np.unique(articles.source)),
        "peak": {"day": articles.date_of(int(daily.argmax())), "articles": int(daily.max())},
        "latest": shown_articles([latest]).get(latest),
        "timeline": [(day, list(steps)) for day, steps in groupby(developments, lambda d: d.day)],
        "major_ranks": -(-len(developments) // MAJOR_SHARE),
        "volume": volume_chart(articles, scope, storyline=found.id),
        "shift": shift_chart(found.shift(), scope, storyline=found.id),
        "first_reports": found.first_reports(),
        "main_stories": main,
    }


def _articles(request: HttpRequest, found: StorylineArticles) -> dict[str, Any]:
    order = parameters.choice(request.GET, "order", ("newest", "oldest"))
    listed = folded(found.articles, found.columns)[:: 1 if order == "oldest" else -1]
    headline = promised_headline(request, found.articles, found.columns) or found.headline()
    return {
        "order": order,
        "lead": headline.central,
        **article_list(request, listed, found.articles, found.columns),
    }
