"""Shows one story: what happened, who had it first, and what came before and after."""

from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from analytics.findings.stories import keywords
from analytics.findings.stories import one_story as queries
from analytics.findings.stories.editing import merges_to_undo
from analytics.findings.stories.first_reports import first_reports
from analytics.findings.stories.one_story import StoryArticles
from analytics.findings.storylines.parts import storyline_of
from trendsite.features.stories.article_list import article_list
from trendsite.features.stories.feature import feature, find_story
from trendsite.features.stories.story_charts import shift_chart, volume_chart
from trendsite.web import page
from trendsite.web.charts import style
from trendsite.web.charts.network import network_figure
from trendsite.web.links import link
from trendsite.web.promised import promised_headline, where_it_went
from trendsite.web.provenance import Provenance

# With fewer articles, a chart says less than the articles themselves.
VOLUME_ARTICLES, KEYWORD_ARTICLES = 4, 8


@feature.page("stories/<int:story_id>/", "story")
def story_page(request: HttpRequest, story_id: int) -> HttpResponseBase:
    story = find_story(story_id)
    if story.id != story_id:
        address = reverse("story", args=[story.id], query=request.GET)
        moved = redirect(address, permanent=True)
        add_never_cache_headers(moved)  # the merge may be undone
        return moved
    found = queries.articles_of(story)
    if elsewhere := where_it_went(request, found.articles):
        return elsewhere
    context: dict[str, Any] = {"story": story, "merges": merges_to_undo(story.id)}
    if len(found.articles):
        context |= _contents(request, found)
    if story.is_dated and len(found.articles):
        context |= _course(found)
    return page.show(request, "stories/story.html", context)


def _contents(request: HttpRequest, found: StoryArticles) -> dict[str, Any]:
    folded = found.folded()
    return {
        "headline": promised_headline(request, found.articles, found.columns) or found.headline(),
        "story_articles": found.articles,
        "count": len(found.articles),
        "outlets": len(np.unique(found.articles.source)),
        "reprints": len(found.articles) - len(folded),
        "is_routine": bool(found.columns.routine.all()),
        "storyline": storyline_of(found.articles),
        **article_list(request, folded, found.articles, found.columns),
        "history": queries.history(found.story),
    }


def _course(found: StoryArticles) -> dict[str, Any]:
    before, after = queries.relatives(found.story)
    context = {
        "scope": found.scope,
        "provenance": Provenance(found.scope, [(_("Story"), str(found.story.id))]),
        "key_days": found.key_days(),
        "first_reports": first_reports(found.news),
        "before": before,
        "after": after,
    }
    if len(found.articles) >= VOLUME_ARTICLES:
        context["volume"] = volume_chart(found.articles, found.scope, story=found.story.id)
    if len(found.articles) >= KEYWORD_ARTICLES:
        shift = shift_chart(keywords.shift(found.articles), found.scope, story=found.story.id)
        context |= {"shift": shift, "graph": _graph(found)}
    return context


def _graph(found: StoryArticles) -> style.Chart | None:
    graph = keywords.word_graph(found.articles)
    if not graph.edges:
        return None
    for keyword, node in graph.nodes(data=True):
        counted = _("%(part)d of %(whole)d articles")
        node.update(
            label=keyword,
            size=node["articles"],
            hover=f"{keyword}: "
            + counted % {"part": node["articles"], "whole": len(found.articles)},
            url=link("articles", found.scope, story=found.story.id, keyword=keyword),
        )
    return style.Chart(
        name="word-graph",
        title=_("Which keywords go together"),
        note=_("Each keyword is joined to those with which it most often shares an article."),
        figure=network_figure(graph),
        columns=["keyword", "other_keyword", "articles"],
        rows=graph.edges(data="articles"),
        graph=graph,
    )
