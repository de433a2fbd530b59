"""Several searches side by side, or one across outlets, categories or two periods."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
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
from analytics.store.scope import UNCATEGORISED, QueryError, Scope, was_collected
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
    uncollected_days: int  # in all
    untimed: int  # matches that no hour can take, as only their day is known
    timeless: set[date]  # the days of whose hours nothing is known, as no match has a time

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.matches))

    @property
    def total(self) -> int:
        return int(np.count_nonzero(self.inside))

    @cached_property
    def is_collected(self) -> bool:
        """Whether anything is known of its period."""
        return bool(self.total) or was_collected(self.scope)

    def interval(self, place: int) -> Scope:
        return replace(self.scope, start=self.edges[place], end=self.edges[place + 1])

    def is_gap(self, place: int) -> bool:
        """Whether nothing is known of the interval, which is not a count of zero."""
        span = self.interval(place)
        if span.first_day in self.timeless:
            return True
        if self.totals[place]:
            return False
        return span.start > clock.now() or self.uncollected[place] == len(span.days)

    def values(self, as_share: bool) -> list[float | None]:
        """Each interval's count or percentage. None for a gap, and for a share of nothing."""
        counts = [None if self.is_gap(place) else n for place, n in enumerate(self.counts)]
        if not as_share:
            return [*counts]
        pairs = zip(counts, self.totals, strict=True)
        return [
            round(100 * n / total, 4) if total and n is not None else None for n, total in pairs
        ]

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

    def start_of(self, place: int) -> datetime:
        """When an interval begins. Of two periods, only the longer may have it."""
        return next(side.edges[place] for side in self.sides if place < len(side.counts))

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
    against_to: date | None = None,
) -> Comparison:
    """Compares the queries over the scope's whole days. Raises `QueryError`.

    By default it searches the full text, or titles and leads if many have only those. The other
    period runs from `against` to `against_to`; by default it is the one before, and as long.
    """
    if not 1 <= len(queries) <= (MOST_SIDES if across == "queries" else 1):
        raise QueryError(
            _("Compare up to %(most)d searches, or one across outlets, categories or periods.")
            % {"most": MOST_SIDES}
        )
    scope = scope.over(scope.first_day, scope.last_day)
    periods = [scope, _other(scope, against, against_to)] if across == "periods" else [scope]
    longest = max(periods, key=lambda period: period.end - period.start)
    is_usual, step = not step, step or intervals.usual_step(longest)
    intervals.edges(longest, step)  # refuses too many, before any article is read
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
    sides = [_side(articles, *part, scope, step) for part in parts[:MOST_SIDES]]
    if is_usual and any(2 * side.untimed > side.count for side in sides):
        step = "day"
        sides = [_side(articles, *part, scope, step) for part in parts[:MOST_SIDES]]
    return Comparison(
        across=across,
        step=step,
        fields=fields,
        uneven=lacking and any(shares),
        articles=articles,
        sides=sides,
        left_out=len(parts[MOST_SIDES:]),
        waiting=int((~indexed(articles)).sum()),
    )


def _other(scope: Scope, first: date | None, last: date | None) -> Scope:
    if not last:
        return scope.starting(first) if first else scope.stepped(-1)
    if not first or first > last:
        raise QueryError(_("Give the other period a first day, no later than its last."))
    return scope.over(first, last)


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
    articles: ArticleTable, label: str, search: Search, scope: Scope, first: Scope, step: Step
) -> Side:
    edges = _edges(scope, first, step)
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
        uncollected_days=len(missing),
        untimed=int(np.count_nonzero(matches)) - sum(counts),
        timeless=_timeless(articles, inside) | _timeless(articles, matches)
        if step == "hour"
        else set(),
    )


def _edges(scope: Scope, first: Scope, step: Step) -> list[datetime]:
    """Cuts a period's weeks and months as the first period's, so that they are equally long."""
    if step == "month" and scope.first_day.day == first.first_day.day == 1:
        return intervals.edges(scope, step)
    shift = scope.start - first.start
    moved = replace(scope, start=first.start, end=scope.end - shift)
    return [edge + shift for edge in intervals.edges(moved, step)]


def _timeless(articles: ArticleTable, chosen: np.ndarray) -> set[date]:
    """The days that have chosen articles, none of them with a time."""
    days = np.setdiff1d(articles.day[chosen], articles.day[chosen & (articles.second >= 0)])
    return set(map(articles.date_of, days))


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
