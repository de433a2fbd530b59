"""One article: what the analysis made of it, and others like it."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta

import numpy as np

from analytics.findings.articles.listing import ArticleLine, article_lines
from analytics.findings.keywords.queries import article_keywords
from analytics.findings.stories.headlines import headlines
from analytics.findings.storylines.parts import StorylinePart, storyline_of
from analytics.findings.themes.shares import NamedTheme, named_themes
from analytics.methods.similar import keyword_likeness, mixture_likeness
from analytics.models import Story
from analytics.models.days import FIRST_REAL_DAY
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import in_story, story_columns
from analytics.store.table import ArticleTable
from analytics.store.theme_columns import theme_columns
from analytics.store.visible import visible_articles

NEARBY = timedelta(days=45)
SIMILAR_SHOWN = 6
CANDIDATES = 300
LEAST_LIKENESS = 0.06


@dataclass(frozen=True)
class ThemePart(NamedTheme):
    weight: float  # from 0 to 1


@dataclass(frozen=True)
class OwnStory:
    id: int
    headline: str
    articles: int
    first_day: date
    last_day: date


@dataclass(frozen=True)
class ArticleDetail:
    line: ArticleLine
    analysed: bool = False
    story: OwnStory | None = None  # none if the article is alone in it
    storyline: StorylinePart | None = None
    themes: list[ThemePart] = field(default_factory=list)  # the main one first
    similar: list[ArticleLine] = field(default_factory=list)  # from other stories, one from each


def article_detail(article_id: int) -> ArticleDetail | None:
    """What the analysis made of an article, or None if it is blocked or unknown."""
    lines = article_lines(visible_articles([article_id]))
    if not lines:
        return None
    own = table.unmasked_among([article_id])
    if not len(own):
        return ArticleDetail(lines[0])
    columns = theme_columns(own)
    named = named_themes(columns.themes[0])
    story = int(story_columns(own).story[0])
    return ArticleDetail(
        line=replace(lines[0], keywords=article_keywords(own)[article_id]),
        analysed=True,
        story=_story(story),
        storyline=storyline_of(own),
        themes=[
            ThemePart(**vars(named[id]), weight=round(weight, 2))
            for id, weight in zip(
                columns.themes[0].tolist(), columns.weights[0].tolist(), strict=True
            )
            if id in named
        ],
        similar=article_lines(_similar(own, story)),
    )


def _story(story_id: int) -> OwnStory | None:
    story = Story.objects.filter(id=story_id, first_day__gte=FIRST_REAL_DAY).first()
    if not story:
        return None
    during = table.load(Scope.of_days(story.first_day, story.last_day))
    found = during.where(in_story(during, story_id))
    if len(found) < 2:
        return None
    [headline] = headlines(found, story_columns(found), [np.arange(len(found))])
    return OwnStory(story_id, headline.text, len(found), *map(found.date_of, found.day[[0, -1]]))


def _similar(own: ArticleTable, own_story: int) -> list[int]:
    day = own.date_of(own.day[0])
    if day < FIRST_REAL_DAY + NEARBY:
        return []
    nearby = table.load(Scope.of_days(day - NEARBY, day + NEARBY))
    wanted = np.union1d(own.top.values, own.head.values)
    likeness = keyword_likeness(nearby.top, wanted) * (nearby.id != own.id[0])
    chosen = np.zeros(len(nearby), bool)
    chosen[np.argsort(-likeness, kind="stable")[:CANDIDATES]] = True
    found, mine = nearby.where(chosen), theme_columns(own)
    themes = mine.themes[0]
    # A shared keyword may be a coincidence, which a shared theme makes unlikely.
    score = likeness[chosen] * (
        0.25 + mixture_likeness(theme_columns(found).dense(themes), mine.weights[0])
    )
    stories = story_columns(found).story
    best: dict[int, int] = {}
    for place in np.argsort(-score, kind="stable")[: (score >= LEAST_LIKENESS).sum()]:
        best.setdefault(stories[place] or -found.id[place], int(found.id[place]))
    return [id for story, id in best.items() if story != own_story][:SIMILAR_SHOWN]
