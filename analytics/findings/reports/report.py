"""A subject's press in a period, against the period before and against its rivals.

The page, the mail, the slides, the workbook and the API all show this one value.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import pairwise

import numpy as np

from analytics.findings.comparisons.comparison import LEAST_WITH_BODIES, with_bodies
from analytics.findings.names.cast import cast_of
from analytics.findings.names.queries import CountedName
from analytics.findings.reports.affairs import Affair, main_and_worst
from analytics.findings.reports.standing import Mentions, Standing, mentions_in
from analytics.findings.search.language import Term
from analytics.findings.search.matching import Search, indexed
from analytics.findings.stories.headlines import shown_articles
from analytics.findings.storylines.queries import names as storyline_names
from analytics.methods.ids import among
from analytics.models.search import TITLE
from analytics.store import intervals, table
from analytics.store.intervals import Step
from analytics.store.scope import Scope
from analytics.store.table import ArticleTable
from analytics.text.highlights import marked
from common import clock
from crawler import gaps
from crawler.models import Source

MOST_RIVALS = 4
NAMES_SHOWN = 8
MOST_MISSING = 0.05  # of a period's days, for its count to be set against another's
DAY = timedelta(days=1)


@dataclass(frozen=True)
class Tally:
    standings: tuple[int, ...]  # the mentions of each `Standing`
    in_headline: int
    articles: int  # on any subject

    @property
    def mentions(self) -> int:
        return sum(self.standings)

    @property
    def in_passing(self) -> int:
        return self.mentions - self.in_headline

    @property
    def bad(self) -> int:
        return self.standings[Standing.BAD]

    @property
    def neutral(self) -> int:
        return self.standings[Standing.NEUTRAL]

    @property
    def good(self) -> int:
        return self.standings[Standing.GOOD]

    @property
    def rated(self) -> int:
        return self.bad + self.neutral + self.good

    @property
    def earned(self) -> int:
        return self.rated + self.standings[Standing.UNRATED]


@dataclass(frozen=True)
class Voice:
    """The subject or a rival."""

    search: Search
    name: str
    now: Tally
    before: Tally


@dataclass(frozen=True)
class OutletTally:
    id: int
    name: str
    now: Tally
    before: Tally


@dataclass(frozen=True)
class Interval:
    first_day: date
    last_day: date
    tally: Tally


@dataclass(frozen=True)
class Mention:
    id: int
    outlet_id: int
    outlet: str
    title: str
    lead: str
    url: str
    published: datetime | None
    time_known: bool
    in_headline: bool
    standing: Standing


@dataclass(frozen=True)
class Report:
    scope: Scope
    earlier: Scope
    voices: list[Voice]  # the subject first
    outlets: list[OutletTally]  # with a mention in either period; the one with most first
    step: Step
    intervals: list[Interval]
    stories: list[Affair]
    worst: list[Affair]
    people: list[CountedName]  # named alongside, in earned coverage
    organisations: list[CountedName]
    mention_ids: list[int]  # by outlet, headlines first, then newest first
    excluded_ids: list[int]  # matches of either period that are in no count of mentions
    matches: Mentions  # the subject's in both periods, the excluded too
    uncollected: list[date]
    uncollected_before: list[date]
    lacks_bodies: bool  # the full text was asked for, and some outlets have only titles and leads
    waiting: int  # articles not yet indexed

    @property
    def subject(self) -> Voice:
        return self.voices[0]

    @property
    def now(self) -> Tally:
        return self.subject.now

    @property
    def before(self) -> Tally:
        return self.subject.before

    @cached_property
    def is_comparable(self) -> bool:
        """Whether both periods were collected well enough for a change in a count to be news."""
        periods = (self.uncollected, self.scope), (self.uncollected_before, self.earlier)
        is_whole = all(len(days) <= MOST_MISSING * len(scope.days) for days, scope in periods)
        parts: list[Voice | OutletTally] = [self.subject, *self.outlets]
        if not (is_whole and all(one.now.articles and one.before.articles for one in parts)):
            return False
        now, before = _collected_shares(self.scope), _collected_shares(self.earlier)
        return all(
            abs(now.get(o.id, 0) - before.get(o.id, 0)) <= MOST_MISSING for o in self.outlets
        )

    def columns_of(self, ids: Sequence[int]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For some of `mention_ids`: the outlet, whether in the headline, and the standing."""
        found = self.matches
        places = found.articles.position_of[np.array(ids, int)]
        return found.articles.source[places], found.field[places] == TITLE, found.standing[places]

    def mentions(self, ids: Sequence[int]) -> list[Mention]:
        """The details of some of `mention_ids` or `excluded_ids`, in the order given."""
        found = shown_articles(ids)
        return [
            Mention(
                id=id,
                outlet_id=int(outlet),
                outlet=article.source.name,
                title=article.title,
                lead=article.description,
                url=article.url,
                published=article.published,
                time_known=article.time_known,
                in_headline=bool(in_headline),
                standing=Standing(standing),
            )
            for id, outlet, in_headline, standing in zip(ids, *self.columns_of(ids), strict=True)
            if (article := found.get(id))
        ]


def report(
    scope: Scope, search: Search, rivals: Sequence[Search] = (), excluded: Collection[int] = ()
) -> Report:
    """Builds the report over the scope's whole days."""
    scope = scope.over(scope.first_day, scope.last_day)
    earlier = scope.stepped(-1)
    articles = table.load(replace(scope, start=earlier.start))
    waiting = int((~indexed(articles)).sum())
    start = len(earlier.days)  # the day on which the period itself begins

    matches = mentions_in(articles, search)
    is_struck = among(matches.articles.id, np.array(list(excluded), int))
    struck = matches.articles.id[is_struck]  # only these are listed, so no other leaves a count
    own = matches.where(~is_struck)
    theirs = [mentions_in(articles.where(~among(articles.id, struck)), one) for one in rivals]
    period = (articles.day >= start).astype(int)
    voices = [
        Voice(one, _name(one), *_tallies(mentions, articles, period, 2)[::-1])
        for one, mentions in zip([search, *rivals], [own, *theirs], strict=True)
    ]
    outlets = _outlets(own, articles, period)
    step = intervals.usual_step(scope)
    step = "day" if step == "hour" else step

    current = own.where(own.articles.day >= start)
    earned = current.earned
    stories, worst = main_and_worst(earned, articles)
    cast = cast_of(earned.articles, 2 * NAMES_SHOWN)
    bodies = with_bodies(articles, period == 1) + with_bodies(articles, period == 0)
    return Report(
        scope=scope,
        earlier=earlier,
        voices=voices,
        outlets=outlets,
        step=step,
        intervals=_intervals(own, articles, scope, step),
        stories=stories,
        worst=worst,
        people=_others(cast.people, search),
        organisations=_others(cast.organisations, search),
        mention_ids=_in_order(current, outlets),
        excluded_ids=struck.tolist(),
        matches=matches,
        uncollected=gaps.uncollected_days(scope.first_day, scope.last_day, scope.sources),
        uncollected_before=gaps.uncollected_days(
            earlier.first_day, earlier.last_day, scope.sources
        ),
        lacks_bodies=search.fields == "all" and min(bodies, default=1) < LEAST_WITH_BODIES,
        waiting=waiting,
    )


def _collected_shares(scope: Scope) -> dict[int, float]:
    """By outlet, the share of the scope's days on which it was collected."""
    days = gaps.days_collected(scope.first_day, scope.last_day, scope.sources)
    return {outlet: count / len(scope.days) for outlet, count in days.items()}


def _name(search: Search) -> str:
    """A search as a heading: its label, or the name of the storyline that it stands for."""
    root, label = search.query.root, search.query.label
    if not isinstance(root, Term):
        return label
    return storyline_names([root.storyline]).get(root.storyline, label)


def _tallies(found: Mentions, articles: ArticleTable, groups: np.ndarray, size: int) -> list[Tally]:
    """A tally for each group. `groups` has a number below `size` for each of `articles`."""
    group = groups[articles.position_of[found.articles.id]]
    standings = np.zeros((size, len(Standing)), int)
    np.add.at(standings, (group, found.standing), 1)
    in_headline = np.bincount(group[found.field == TITLE], minlength=size).tolist()
    totals = np.bincount(groups, minlength=size).tolist()
    return list(map(Tally, map(tuple, standings.tolist()), in_headline, totals))


def _outlets(found: Mentions, articles: ArticleTable, period: np.ndarray) -> list[OutletTally]:
    names = dict(Source.objects.values_list("id", "name"))
    size = 2 * max(*names, articles.source.max(initial=0), 0) + 2
    tallies = _tallies(found, articles, 2 * articles.source + period, size)
    every = [
        OutletTally(id, name, tallies[2 * id + 1], tallies[2 * id]) for id, name in names.items()
    ]
    naming = (outlet for outlet in every if outlet.now.mentions or outlet.before.mentions)
    return sorted(naming, key=lambda outlet: (-outlet.now.mentions, outlet.name))


def _intervals(found: Mentions, articles: ArticleTable, scope: Scope, step: Step) -> list[Interval]:
    edges = [clock.day_of(edge) for edge in intervals.edges(scope, step)]
    offsets = [(edge - articles.first_day).days for edge in edges]
    # The period before falls in the first group.
    _, *tallies = _tallies(
        found, articles, np.searchsorted(offsets, articles.day, "right"), len(edges)
    )
    spans = pairwise(edges)
    return [
        Interval(first, end - DAY, one) for (first, end), one in zip(spans, tallies, strict=True)
    ]


def _in_order(found: Mentions, outlets: list[OutletTally]) -> list[int]:
    articles, rank = found.articles, {outlet.id: n for n, outlet in enumerate(outlets)}
    by_outlet = np.array([rank.get(source, 0) for source in articles.source.tolist()])
    return articles.id[np.lexsort((-articles.moments(), found.field != TITLE, by_outlet))].tolist()


def _others(names: list[CountedName], search: Search) -> list[CountedName]:
    """The names that are not the subject's own."""
    own = search.phrases
    return [one for one in names if not any(hit for _, hit in marked(one.text, own))][:NAMES_SHOWN]
