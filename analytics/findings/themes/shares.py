"""Each theme's share of the news. An article counts once, for its main theme."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from analytics.findings.blocks.matches import unblocked
from analytics.findings.keywords.choice import without_overlaps
from analytics.findings.keywords.queries import keyword_texts
from analytics.methods.association import association
from analytics.models import BlockRule, Theme
from analytics.store import intervals, table
from analytics.store.scope import Scope
from analytics.store.table import ArticleTable
from analytics.store.theme_columns import theme_columns
from analytics.store.visible import visible_keywords
from common import clock
from crawler.models import Source

KEYWORDS_IN_NAME = 3
KEYWORDS_SHOWN = 10
LATE_DAYS = 28  # are compared with as many before them
LEAST_EVIDENCE = 5.4  # a log likelihood ratio: chance reaches it once in a thousand
LEAST_RATIO = 1.25


@dataclass(frozen=True)
class NamedTheme:
    id: int
    name: str  # an admin's, or its first keywords
    keywords: list[str]


@dataclass(frozen=True)
class Stretch:
    first: date
    last: date
    articles: int  # of any theme, or none


@dataclass(frozen=True)
class Outlet:
    id: int
    name: str
    articles: int


@dataclass(frozen=True)
class ThemeLine(NamedTheme):
    """Counts of articles, each out of the `Shares` field of the same name."""

    articles: int
    stretches: list[int]
    outlets: list[int]
    earlier: int
    lately: int
    change: float  # the evidence of growth, or negative, of fading; 0 for neither


@dataclass(frozen=True)
class Shares:
    articles: int
    stretches: list[Stretch]
    outlets: list[Outlet]  # the largest first
    earlier: Stretch
    lately: Stretch
    lines: list[ThemeLine]  # the largest first

    @property
    def growing(self) -> list[ThemeLine]:
        return sorted((line for line in self.lines if line.change > 0), key=lambda x: -x.change)

    @property
    def fading(self) -> list[ThemeLine]:
        return sorted((line for line in self.lines if line.change < 0), key=lambda x: x.change)


def named_themes(ids: Iterable[int]) -> dict[int, NamedTheme]:
    """Names these themes, leaving out blocked ones and keywords of blocked articles only."""
    blocked = BlockRule.objects.filter(allows=False, kind="theme").values("theme")
    themes = list(Theme.objects.filter(id__in={int(id) for id in ids}).exclude(id__in=blocked))
    texts = keyword_texts(visible_keywords(id for theme in themes for id in theme.keywords))
    given = unblocked({theme.id: theme.name for theme in themes if theme.name})
    named = {}
    for theme in themes:
        keywords = [texts[id] for id in theme.keywords.tolist() if id in texts]
        name = given.get(theme.id) or ", ".join(without_overlaps(keywords, KEYWORDS_IN_NAME))
        named[theme.id] = NamedTheme(theme.id, name or f"#{theme.id}", keywords[:KEYWORDS_SHOWN])
    return named


def theme_names(ids: Iterable[int]) -> dict[int, str]:
    return {id: theme.name for id, theme in named_themes(ids).items()}


def in_theme(articles: ArticleTable, theme_id: int) -> np.ndarray:
    return theme_columns(articles).main == theme_id


def shares(scope: Scope, step: intervals.Step = "month") -> Shares:
    articles = table.load(scope)
    return shares_of(articles, theme_columns(articles).main, scope, step)


def shares_of(
    articles: ArticleTable,
    main: np.ndarray,
    scope: Scope,
    step: intervals.Step,
    only: Sequence[int] = (),
) -> Shares:
    """Counts the themes' shares among the scope's `articles`, whose themes are `main`."""
    present = np.flatnonzero(np.bincount(main))
    themes = named_themes(only or present)
    size = max([0, *present, *themes]) + 1
    edges = [clock.day_of(edge) for edge in intervals.edges(scope, step)]
    stretches, by_stretch = _cut(articles, main, size, edges)
    (earlier, lately), by_age = _cut(articles, main, size, _earlier_and_lately(scope))
    changes = _changes(by_age)
    outlets, by_outlet = _by_outlet(articles, main, size)
    lines = [
        ThemeLine(
            **vars(theme),
            articles=int(by_outlet[id].sum()),
            stretches=by_stretch[id].tolist(),
            outlets=by_outlet[id].tolist(),
            earlier=int(by_age[id, 0]),
            lately=int(by_age[id, 1]),
            change=float(changes[id]),
        )
        for id, theme in themes.items()
    ]
    lines.sort(key=lambda line: (-line.articles, line.id))
    return Shares(len(articles), stretches, outlets, earlier, lately, lines)


def _earlier_and_lately(scope: Scope) -> list[date]:
    days = len(scope.days)
    late = min(LATE_DAYS, max(days // 2, 1))
    end = scope.last_day + timedelta(days=1)
    return [end - timedelta(days=n) for n in (min(2 * late, days), late, 0)]


def _cut(
    articles: ArticleTable, main: np.ndarray, size: int, edges: list[date]
) -> tuple[list[Stretch], np.ndarray]:
    """The stretches between these days, and the counts by theme id and stretch."""
    bounds = articles.day.searchsorted([(edge - articles.first_day).days for edge in edges])
    parts = [main[bounds[n] : bounds[n + 1]] for n in range(len(edges) - 1)]
    stretches = [
        Stretch(edges[n], edges[n + 1] - timedelta(days=1), len(part))
        for n, part in enumerate(parts)
    ]
    return stretches, np.stack([np.bincount(part, minlength=size) for part in parts], axis=1)


def _changes(by_age: np.ndarray) -> np.ndarray:
    totals = by_age.sum(axis=0)
    if not totals.all():
        return np.zeros(len(by_age))
    rates, both = by_age / totals, by_age.sum(axis=1)
    changes = np.zeros(len(by_age))
    for side, sign in ((0, -1), (1, 1)):
        evidence = association(by_age[:, side], both, totals[side], totals.sum())
        clear = (evidence >= LEAST_EVIDENCE) & (rates[:, side] >= LEAST_RATIO * rates[:, 1 - side])
        changes += sign * evidence * clear
    return changes


def _by_outlet(
    articles: ArticleTable, main: np.ndarray, size: int
) -> tuple[list[Outlet], np.ndarray]:
    totals = np.bincount(articles.source)
    ids = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
    column = np.zeros(len(totals), int)
    column[ids] = np.arange(len(ids))
    counts = np.bincount(main * len(ids) + column[articles.source], minlength=size * len(ids))
    names = dict(Source.objects.values_list("id", "name"))
    outlets = [Outlet(id, names.get(id, ""), int(totals[id])) for id in ids.tolist()]
    return outlets, counts.reshape(size, len(ids))
