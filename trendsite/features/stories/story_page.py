"""Shows one story: what happened, who had it first, and what came before and after."""

from typing import Any

import numpy as np
from django.core.paginator import Page
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from analytics.findings.stories import keywords
from analytics.findings.stories import one_story as queries
from analytics.findings.stories.editing import merges_to_undo
from analytics.findings.stories.first_reports import first_reports
from analytics.findings.stories.headlines import shown_articles
from analytics.findings.stories.one_story import StoryArticles
from crawler import gaps
from crawler.models import Source
from trendsite.features.stories.feature import feature, find_story
from trendsite.features.stories.story_charts import Series, shift_figure, volume_figure
from trendsite.web import page
from trendsite.web.charts import style
from trendsite.web.charts.network import network_figure
from trendsite.web.links import day_link, link
from trendsite.web.provenance import Provenance

# With fewer articles, a chart says less than the articles themselves.
VOLUME_ARTICLES, KEYWORD_ARTICLES = 4, 8
NAMED_OUTLETS = 7


@feature.page("stories/<int:story_id>/", "story")
def story_page(request: HttpRequest, story_id: int) -> HttpResponseBase:
    story = find_story(story_id)
    if story.id != story_id:
        address = reverse("story", args=[story.id], query=request.GET)
        moved = redirect(address, permanent=True)
        add_never_cache_headers(moved)  # the merge may be undone
        return moved
    found = queries.articles_of(story)
    context: dict[str, Any] = {"story": story, "merges": merges_to_undo(story.id)}
    if len(found.articles):
        context |= _contents(request, found)
    if story.is_dated and len(found.articles):
        context |= _course(found)
    return page.show(request, "stories/story.html", context)


def _contents(request: HttpRequest, found: StoryArticles) -> dict[str, Any]:
    folded = found.folded()
    listed: Page = page.paginate(request, folded)
    articles = shown_articles(article for copies in listed for article in copies)
    return {
        "headline": found.headline(),
        "count": len(found.articles),
        "outlets": len(np.unique(found.articles.source)),
        "reprints": len(found.articles) - len(folded),
        "is_routine": bool(found.columns.routine.all()),
        "routine": set(found.articles.id[found.columns.routine].tolist()),
        "page": listed,
        "lines": [(articles[first], [articles[n] for n in copies]) for first, *copies in listed],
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
        context["volume"] = _volume(found)
    if len(found.articles) >= KEYWORD_ARTICLES:
        context |= {"shift": _shift(found), "graph": _graph(found)}
    return context


def _volume(found: StoryArticles) -> style.Chart:
    articles, scope, days = found.articles, found.scope, found.scope.days
    sources, totals = np.unique(articles.source, return_counts=True)
    ranked = sources[np.argsort(-totals, kind="stable")].tolist()
    names = dict(Source.objects.filter(id__in=ranked).values_list("id", "name"))
    groups = [(names[source], [source]) for source in sorted(ranked[:NAMED_OUTLETS])]
    if others := ranked[NAMED_OUTLETS:]:
        groups.append((_("Other outlets"), others))
    series = [
        Series(
            name,
            np.bincount(articles.day[np.isin(articles.source, ids)], minlength=len(days)).tolist(),
            day_link("articles", scope, story=found.story.id, source=ids),
            colour,
        )
        for (name, ids), colour in zip(groups, _colours(groups), strict=True)
    ]
    missing = gaps.uncollected_days(scope.first_day, scope.last_day, [])
    return style.Chart(
        name="volume",
        title=_("Articles each day, by outlet"),
        figure=style.hatch(volume_figure(days, series), missing),
        columns=["day", "outlet", "articles"],
        rows=((day, one.name, one.counts[n]) for n, day in enumerate(days) for one in series),
    )


def _colours(groups: list[tuple[str, list[int]]]) -> list[str]:
    """Gives each outlet the colour that it has in other stories, unless another here has it."""
    colours: list[str] = []
    for _name, (source, *others) in groups:
        colours.append(style.FAINT if others else style.free_colour(source, colours))
    return colours


def _shift(found: StoryArticles) -> style.Chart | None:
    shift = keywords.shift(found.articles)
    if len(shift.days) < 2 or not shift.keywords:
        return None
    series = [
        Series(text, counts, day_link("articles", found.scope, story=found.story.id, keyword=text))
        for text, counts in zip(shift.keywords, shift.counts.tolist(), strict=True)
    ]
    return style.Chart(
        name="keywords",
        title=_("How its keywords shifted"),
        note=_("A dot’s area is the number of this story’s articles that used the keyword."),
        figure=shift_figure(shift.days, series),
        columns=["day", "keyword", "articles", "story_articles"],
        rows=(
            (day, one.name, one.counts[n], shift.articles[n])
            for n, day in enumerate(shift.days)
            for one in series
        ),
    )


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
