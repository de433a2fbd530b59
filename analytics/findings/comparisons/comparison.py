"""Several searches side by side, or one across outlets, categories or two periods."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Literal

import numpy as np
from django.db.models import F
from django.utils.translation import gettext as _

from analytics.findings.search.matching import Fields, Query, Search, indexed
from analytics.models import Passage
from analytics.models.search import BODY, FIELD_MASK
from analytics.store import intervals, table
from analytics.store.intervals import Step
from analytics.store.scope import UNCATEGORISED, QueryError, Scope
from analytics.store.table import ArticleTable
from common import clock
from crawler import gaps
from crawler.models import Category, Source

Across = Literal["queries", "outlets", "categories", "periods"]

ACROSS: tuple[Across, ...] = ("queries", "outlets", "categories", "periods")
MOST_SIDES = 5
SAMPLED = 40  # of each side's articles from each outlet, to see whether they have bodies
SAMPLED_OUTLETS = 20
MOST_SEEN = 20_000  # articles that the samples are drawn from
LEAST_WITH_BODIES = 0.8


@dataclass(frozen=True)
class Side:
    label: str
    search: Search
    scope: Scope
    inside: np.ndarray  # which of the comparison's articles its scope holds
    matches: np.ndarray  # which of them match too
    edges: list[datetime]  # of its intervals: one more than there are
    counts: list[int]  # of matches, in each interval
    totals: list[int]  # of all articles
    uncollected: list[int]  # days
    untimed: int  # matches that no hour can take, as only their day is known

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.matches))

    @property
    def total(self) -> int:
        return int(np.count_nonzero(self.inside))

    def interval(self, place: int) -> Scope:
        return replace(self.scope, start=self.edges[place], end=self.edges[place + 1])

    def is_gap(self, place: int) -> bool:
        """Whether nothing is known of the interval, which is not a count of zero."""
        if self.totals[place]:
            return False
        span = self.interval(place)
        return span.start > clock.now() or self.uncollected[place] == len(span.days)

    def values(self, as_share: bool) -> list[float | None]:
        """Each interval's count or percentage. None for a gap, and for a share of nothing."""
        pairs = enumerate(zip(self.counts, self.totals, strict=True))
        if as_share:
            return [round(100 * n / total, 2) if total else None for _, (n, total) in pairs]
        return [None if self.is_gap(place) else n for place, (n, _) in pairs]

    def peak(self, as_share: bool) -> int | None:
        """The place of its highest interval."""
        heights = np.array([value or 0 for value in self.values(as_share)])
        return int(heights.argmax()) if heights.any() else None


@dataclass(frozen=True)
class Comparison:
    across: Across
    step: Step
    fields: Fields
    uneven: bool  # some of these articles have bodies, and many have none
    articles: ArticleTable  # of every side, with "top" and "head"
    sides: list[Side]
    left_out: int  # outlets or categories with matches, beyond MOST_SIDES
    waiting: int  # articles not yet indexed

    @cached_property
    def matched(self) -> np.ndarray:
        """Which articles match on any side."""
        return np.logical_or.reduce([side.matches for side in self.sides])

    @cached_property
    def matches(self) -> ArticleTable:
        return self.articles.where(self.matched)

    def matches_in(self, side: Side, place: int) -> ArticleTable:
        """Exactly the articles that `side.counts[place]` counts."""
        found = self.articles.where(side.matches)
        found = found.where(found.within(side.interval(place)))
        return found.where(found.second >= 0) if self.step == "hour" else found


def compare(
    scope: Scope,
    queries: Sequence[Query],
    *,
    across: Across = "queries",
    step: Step | None = None,
    fields: Fields | None = None,
    against: date | None = None,
) -> Comparison:
    """Compares the queries over the scope's whole days. Raises `QueryError`.

    By default it searches the full text, or titles and leads if many have only those. The other
    period is as long as the scope and begins on `against`, or else ends where the scope begins.
    """
    if not 1 <= len(queries) <= (MOST_SIDES if across == "queries" else 1):
        raise QueryError(
            _("Compare up to %(most)d searches, or one across outlets, categories or periods.")
            % {"most": MOST_SIDES}
        )
    scope = scope.over(scope.first_day, scope.last_day)
    step = step or intervals.usual_step(scope)
    edges = intervals.edges(scope, step)
    periods = [scope]
    if across == "periods":
        length = timedelta(days=len(scope.days))
        first = against or scope.first_day - length
        periods.append(scope.over(first, first + length - timedelta(days=1)))
    start, end = min(p.start for p in periods), max(p.end for p in periods)
    articles = table.load(replace(scope, start=start, end=end))
    coverage = [with_bodies(articles, articles.within(period)) for period in periods]
    shares = [share for shares in coverage for share in shares]
    lacking = min(shares, default=1) < LEAST_WITH_BODIES
    fields = fields or ("head" if lacking else "all")
    searches = [Search(query, fields) for query in queries]

    if across == "queries":
        parts = [(search.query.text, search, scope) for search in searches]
    elif across == "periods":
        parts = [(f"{p.first_day} – {p.last_day}", searches[0], p) for p in periods]
    else:
        split = _outlets if across == "outlets" else _categories
        found = articles.where(searches[0].mask(articles))
        parts = [(label, searches[0], part) for label, part in split(found, scope)]
    return Comparison(
        across=across,
        step=step,
        fields=fields,
        uneven=lacking and any(shares),
        articles=articles,
        sides=[_side(articles, *part, edges, step) for part in parts[:MOST_SIDES]],
        left_out=len(parts[MOST_SIDES:]),
        waiting=int((~indexed(articles)).sum()),
    )


def _outlets(found: ArticleTable, scope: Scope) -> list[tuple[str, Scope]]:
    """A scope for each outlet that is named, or else has matches, the most matches first."""
    sources = Source.objects.filter(id__in=scope.sources or np.unique(found.source).tolist())
    ranked = sorted(sources.only("name"), key=lambda source: -(found.source == source.id).sum())
    return [(source.name, replace(scope, sources=frozenset([source.id]))) for source in ranked]


def _categories(found: ArticleTable, scope: Scope) -> list[tuple[str, Scope]]:
    names = {c.id: str(c) for c in Category.objects.all()} | {UNCATEGORISED: _("Uncategorised")}
    counts = {id: int(found.in_categories([id]).sum()) for id in names}
    chosen = [id for id in names if (id in scope.categories if scope.categories else counts[id])]
    ranked = sorted(chosen, key=lambda id: -counts[id])
    return [(names[id], replace(scope, categories=frozenset([id]))) for id in ranked]


def _side(
    articles: ArticleTable,
    label: str,
    search: Search,
    scope: Scope,
    edges: list[datetime],
    step: Step,
) -> Side:
    """Counts one side. A second period is cut as the first is, so intervals are equally long."""
    shift = scope.start - edges[0]
    edges = [edge + shift for edge in edges]
    inside = articles.within(scope)
    matches = inside & search.mask(articles)
    counts = _counts(articles, matches, edges, step)
    missing = set(gaps.uncollected_days(scope.first_day, scope.last_day, scope.sources))
    return Side(
        label=label,
        search=search,
        scope=scope,
        inside=inside,
        matches=matches,
        edges=edges,
        counts=counts,
        totals=_counts(articles, inside, edges, step),
        uncollected=[
            len(missing.intersection(Scope(*span).days)) if missing else 0
            for span in pairwise(edges)
        ],
        untimed=int(np.count_nonzero(matches)) - sum(counts),
    )


def _counts(
    articles: ArticleTable, chosen: np.ndarray, edges: list[datetime], step: Step
) -> list[int]:
    """The chosen articles in each interval. No hour has those whose time is not known."""
    if step == "hour":
        origin = clock.start_of(articles.first_day)
        moments = articles.where(chosen & (articles.second >= 0)).moments()
        return np.histogram(moments, [(e - origin).total_seconds() for e in edges])[0].tolist()
    days = np.array([(clock.day_of(edge) - articles.first_day).days for edge in edges], np.int32)
    bounds = articles.day.searchsorted(days).tolist()
    return [int(np.count_nonzero(chosen[start:end])) for start, end in pairwise(bounds)]


def with_bodies(articles: ArticleTable, chosen: np.ndarray) -> list[float]:
    """For each of the largest outlets, the share of an even sample that has a body."""
    places = np.flatnonzero(chosen)
    some = articles.at(places[:: len(places) // MOST_SEEN + 1])
    sizes = np.bincount(some.source)
    samples = []
    for source in np.argsort(-sizes, kind="stable")[
        : min(SAMPLED_OUTLETS, np.count_nonzero(sizes))
    ]:
        ids = some.id[some.source == source]
        samples.append(ids[:: -(-len(ids) // SAMPLED)].tolist())
    passages = Passage.objects.filter(article__in=[id for sample in samples for id in sample])
    bodies = passages.alias(field=F("id").bitand(FIELD_MASK)).filter(field=BODY)
    whole = set(bodies.values_list("article_id", flat=True))
    return [len(whole.intersection(sample)) / len(sample) for sample in samples]
