"""Ranks articles for one reader, one from each story, each with its reason."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from django.contrib.auth.models import User
from django.db.models import Max, Q
from scipy.sparse import csr_array

from analytics.findings.articles.listing import ArticleLine, article_lines
from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.themes.shares import theme_names
from analytics.methods import recommending, rows
from analytics.models import Theme
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import story_columns
from analytics.store.table import ArticleTable
from analytics.store.theme_columns import theme_columns
from trendsite.features.for_you.saves import saved_ids
from trendsite.models import AdjustedMixture, Save

SUGGESTIONS = 30
SAVES_USED = 200  # the latest
SHORTLIST = 300
LEAST_COSINE = 0.12  # for shared keywords to be a reason
REPEAT = 0.8  # what a score keeps for each suggestion above it that is owed to the same save
KEYWORDS_IN_REASON = 3


@dataclass(frozen=True)
class Suggestion:
    """Holds an article and its reason, which is always one of the reader's own saves."""

    article: ArticleLine
    story: int  # or 0
    because: ArticleLine  # the nearest save
    same_story: bool
    keywords: list[str]  # that the two share
    theme: str  # that the two share, when nothing closer links them


class _Link(NamedTuple):
    """Joins an article on offer to a saved one, each by its place in its own table."""

    offered: int
    saved: int
    theme: int  # 0 when keywords or the story link them


def suggestions(owner: User, scope: Scope) -> list[Suggestion]:
    ids = saved_ids(owner)
    saved = table.unmasked_among(ids[:SAVES_USED])
    if not len(saved):
        return []
    offered, stories, saved_stories = _on_offer(scope, ids, saved)
    if not len(offered):
        return []

    # In what follows the saved articles come first, and then those on offer.
    n = len(saved)
    top = rows.concatenate([saved.top, offered.top])
    shape = (top.size, top.values.max(initial=0) + 1)
    vectors = recommending.tfidf(csr_array((np.ones(len(top.values)), *top[::-1]), shape))
    themes, mixtures = _themes_and_mixtures(owner, scope, saved, offered)
    mine = csr_array(np.arange(top.size)[None] < n, dtype=np.float32)
    scores = recommending.scores(mine, vectors, mixtures)[0, n:]

    best = _best_of_each_story(scores, stories, offered)[:SHORTLIST]
    links = _links(best, vectors, np.concatenate([saved_stories, stories]), themes, n)
    links = _varied(links, scores)[:SUGGESTIONS]

    shared = [_shared(vectors, n + link.offered, link.saved) for link in links]
    texts = keyword_texts(keyword for row in shared for keyword in row)
    names = theme_names(link.theme for link in links)
    pairs = [(offered.id[link.offered], saved.id[link.saved]) for link in links]
    lines = {line.id: line for line in article_lines({id for pair in pairs for id in pair})}
    return [
        Suggestion(
            article=lines[article],
            story=int(stories[link.offered]),
            because=lines[because],
            same_story=bool(stories[link.offered] == saved_stories[link.saved] > 0),
            keywords=[] if link.theme else [texts[keyword] for keyword in keywords],
            theme=names.get(link.theme, ""),
        )
        for link, (article, because), keywords in zip(links, pairs, shared, strict=True)
        if article in lines and because in lines
    ]


def _on_offer(
    scope: Scope, ids: list[int], saved: ArticleTable
) -> tuple[ArticleTable, np.ndarray, np.ndarray]:
    """Finds the articles worth suggesting, their stories, and the saved articles' stories."""
    articles = table.load(scope)
    columns, saved_stories = story_columns(articles), story_columns(saved).story
    fresh = ~np.isin(articles.id, ids) & ~columns.routine & (columns.reprint_of == 0)
    # Of a story that the reader knows, only what came later is news.
    moments = articles.moments() + (articles.first_day - saved.first_day).days * table.DAY
    for story, moment in zip(saved_stories, saved.moments(), strict=True):
        if story:
            fresh &= (columns.story != story) | (moments > moment)
    return articles.where(fresh), columns.story[fresh], saved_stories


def _themes_and_mixtures(
    owner: User, scope: Scope, *tables: ArticleTable
) -> tuple[np.ndarray, np.ndarray]:
    """Gives each article's main theme and its mixture: the adjusted one if it has one."""
    columns = [theme_columns(articles) for articles in tables]
    size = Theme.objects.aggregate(last=Max("id", default=0))["last"] + 1
    mixtures = np.vstack([found.dense(np.arange(size)) for found in columns])
    fitted = AdjustedMixture.objects.filter(
        Q(article__day__range=(scope.first_day, scope.last_day))
        | Q(article__in=Save.objects.filter(owner=owner).values("article"))
    )
    weights = dict(fitted.values_list("article", "weights"))
    ids = np.concatenate([articles.id for articles in tables])
    for place in np.flatnonzero(np.isin(ids, list(weights))):
        known = weights[ids[place]][:size]
        mixtures[place, : len(known)] = known
    return np.concatenate([found.main for found in columns]), mixtures


def _best_of_each_story(
    scores: np.ndarray, stories: np.ndarray, offered: ArticleTable
) -> np.ndarray:
    """Gives the place of each story's best article, best first. Between equals the later wins."""
    order = np.lexsort((-offered.moments(), -scores))
    groups = np.where(stories > 0, stories, -offered.id)[order]
    return order[np.sort(np.unique(groups, return_index=True)[1])]


def _links(
    best: np.ndarray, vectors: csr_array, stories: np.ndarray, themes: np.ndarray, n: int
) -> list[_Link]:
    """Links each article to the nearest of the n saves. One that no save explains is left out."""
    offered, saved = recommending.unit(vectors[n + best]), recommending.unit(vectors[:n])
    cosines = (offered @ saved.T).toarray()
    shared = (offered.sign() @ saved.sign().T).toarray()
    same_story, same_theme = (
        (ids[n + best, None] == ids[:n]) & (ids[:n] > 0) for ids in (stories, themes)
    )
    # One keyword may be a coincidence: a storm and a footballer, both from one province.
    same_words = (cosines >= LEAST_COSINE) & ((shared > 1) | same_theme | (themes[:n] == 0))
    kind = np.select([same_story, same_words, same_theme], [3, 2, 1])
    nearest = (2 * kind + cosines).argmax(1)
    return [
        _Link(place, save, int(themes[save]) if kind[row, save] == 1 else 0)
        for row, (place, save) in enumerate(zip(best, nearest, strict=True))
        if kind[row, save]
    ]


def _varied(links: list[_Link], scores: np.ndarray) -> list[_Link]:
    """Reorders the links so that one save about a busy subject does not fill the page."""
    seen: Counter[int] = Counter()
    worth = {}
    for link in links:
        worth[link] = scores[link.offered] * REPEAT ** seen[link.saved]
        seen[link.saved] += 1
    return sorted(links, key=lambda link: -worth[link])


def _shared(vectors: csr_array, one: int, other: int) -> list[int]:
    """Finds the rarest keywords that two rows both have."""
    first, second = (slice(*vectors.indptr[row : row + 2]) for row in (one, other))
    both = np.isin(vectors.indices[first], vectors.indices[second])
    order = np.argsort(-vectors.data[first][both], kind="stable")
    return vectors.indices[first][both][order[:KEYWORDS_IN_REASON]].tolist()
