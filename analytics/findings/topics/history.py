"""Topics across weeks: their shares, and how they split, merged, appeared and ended."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np

from analytics.findings.topics.names import TopicName, topic_names
from analytics.models import WeekTopics
from analytics.models.topics import WEEK, monday_of, sunday_of
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.table import ArticleTable
from analytics.store.topic_columns import topic_columns

Kind = Literal["continued", "split", "merged", "appeared", "ended"]


@dataclass(frozen=True)
class WeekShare:
    week: date
    articles: int
    total: int


@dataclass(frozen=True)
class Course:
    id: int
    branch: int  # in its last week, or 0
    articles: list[int]  # for each week


@dataclass(frozen=True)
class Change:
    week: date  # the later of the two
    kind: Kind
    earlier: int | None
    later: int | None


@dataclass(frozen=True)
class Flow:
    weeks: list[date]  # Mondays, without a gap
    totals: list[int]
    courses: dict[int, Course]  # by leaf
    changes: list[Change]

    def nearest_week(self, leaf: int, to: date) -> date:
        """The Monday nearest to this one on which the leaf has articles."""
        counts = zip(self.weeks, self.courses[leaf].articles, strict=True)
        return min((week for week, count in counts if count), key=lambda week: abs(week - to))

    def names(self, leaves: Iterable[int], monday: date) -> dict[int, TopicName]:
        """Names leaves as the page of this week does, or that of their nearest week."""
        by_week: dict[date, list[int]] = {}
        for leaf in leaves:
            by_week.setdefault(self.nearest_week(leaf, monday), []).append(leaf)
        return {
            id: name for week, ids in by_week.items() for id, name in topic_names(week, ids).items()
        }


def shares(scope: Scope, topic: int) -> list[WeekShare]:
    """A topic's articles and all mapped articles, for each whole week that the scope touches."""
    weeks, articles = _load(scope)
    found = topic_columns(articles)
    counts = [_weekly(articles, mask, weeks) for mask in (found.holding(topic), found.mapped)]
    return [WeekShare(*row) for row in zip(weeks, *counts, strict=True)]


def flow(scope: Scope) -> Flow:
    """The leaves of the whole weeks that the scope touches."""
    weeks, articles = _load(scope)
    found = topic_columns(articles)
    members = {leaf: np.flatnonzero(found.leaf == leaf) for leaf in np.unique(found.leaf).tolist()}
    members.pop(0, None)
    courses = {
        leaf: Course(leaf, int(found.branch[group[-1]]), _weekly(articles, group, weeks))
        for leaf, group in members.items()
    }
    trees = WeekTopics.objects.filter(week__in=weeks).only("leaves", "handovers").in_bulk()
    changes = []
    for place, week in enumerate(weeks[1:], start=1):
        if week in trees and week - WEEK in trees:
            before, now = (
                {leaf for leaf, course in courses.items() if course.articles[n]}
                for n in (place - 1, place)
            )
            changes += _changes(trees[week - WEEK], trees[week], before, now)
    return Flow(weeks, _weekly(articles, found.mapped, weeks), courses, changes)


def _changes(earlier: WeekTopics, later: WeekTopics, before: set, now: set) -> list[Change]:
    """The changes between two weeks' visible leaves, `before` and `now`. Hidden is not ended."""
    old, new = (set(tree.leaves["id"].tolist()) for tree in (earlier, later))
    pairs = [
        (one, other) for one, other in later.handovers.tolist() if one in before and other in now
    ]
    week = later.week
    changes = [Change(week, "continued", leaf, leaf) for leaf in sorted(before & now)]
    changes += [Change(week, "split" if a in new else "merged", a, b) for a, b in pairs]
    appeared, ended = now - old - {b for _, b in pairs}, before - new - {a for a, _ in pairs}
    changes += [Change(week, "appeared", None, leaf) for leaf in sorted(appeared)]
    return changes + [Change(week, "ended", leaf, None) for leaf in sorted(ended)]


def _load(scope: Scope) -> tuple[list[date], ArticleTable]:
    whole = scope.over(monday_of(scope.first_day), sunday_of(scope.last_day))
    return whole.days[::7], table.load(whole)


def _weekly(articles: ArticleTable, chosen: np.ndarray, weeks: list[date]) -> list[int]:
    return np.bincount(articles.day[chosen] // 7, minlength=len(weeks)).tolist()
