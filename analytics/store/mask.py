"""The mask that blocking rules lay over articles."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from analytics.methods.ids import among
from analytics.models import BlockRule, DayStories, Story, Unchecked
from analytics.models.stories import ENTRY_COLUMNS
from analytics.store.theme_columns import theme_columns
from crawler.models import Article

if TYPE_CHECKING:
    from analytics.store.table import ArticleTable

Kind = BlockRule.Kind
Rules = Sequence[BlockRule]


class Verdicts(NamedTuple):
    """Masks over a table."""

    blocked: np.ndarray  # by a rule, whether or not another allows it
    waiting: np.ndarray  # new or edited, and a rule may yet block it
    allowed: np.ndarray

    @property
    def hidden(self) -> np.ndarray:
        return (self.blocked | self.waiting) & ~self.allowed


def any_blocks() -> bool:
    return BlockRule.objects.filter(allows=False).exists()


def hidden(table: "ArticleTable") -> np.ndarray:
    if not any_blocks():
        return np.zeros(len(table), bool)
    # In this order, an article that is no longer pending is surely in its rules' matches.
    pending = pending_ids()
    return verdicts(table, list(BlockRule.objects.order_by()), pending).hidden


def pending_ids() -> list[int]:
    """The articles whose present text no rule has been tried on."""
    edited = Article.objects.filter(changed=True).values_list("id", flat=True)
    return list(edited.union(Unchecked.objects.values_list("article", flat=True), all=True))


def verdicts(table: "ArticleTable", rules: Rules, pending: Sequence[int]) -> Verdicts:
    blocks = [rule for rule in rules if not rule.allows]
    allows = [rule for rule in rules if rule.allows]
    is_pending = among(table.id, np.array(pending, np.int32))
    # Only the source is sure before analysis. What allowed the old text may not allow the new.
    sure = [rule for rule in allows if rule.kind == Kind.SOURCE]
    return Verdicts(
        blocked=matching(table, blocks),
        waiting=is_pending & any(rule.kind != Kind.SOURCE for rule in blocks),
        allowed=matching(table, sure) | (matching(table, allows) & ~is_pending),
    )


def matching(table: "ArticleTable", rules: Rules) -> np.ndarray:
    """Which articles any of these rules matches."""
    mask = np.zeros(len(table), bool)
    if written := [rule.articles for rule in rules if rule.kind in BlockRule.WRITTEN]:
        mask |= among(table.id, np.concatenate(written))
    for kind, belonging in _BELONGING.items():
        if ids := [getattr(rule, f"{kind}_id") for rule in rules if rule.kind == kind]:
            mask |= belonging(table, ids)
    return mask


def _in_stories(table: "ArticleTable", ids: list[int]) -> np.ndarray:
    """After all of today's merges, also for a reader who is looking at an earlier day."""
    stories = Story.objects.survivors(ids).values()
    first = max(min(story.first_day for story in stories), table.first_day)
    last = min(max(story.last_day for story in stories), table.date_of(table.day.max(initial=0)))
    if first > last:
        return np.zeros(len(table), bool)
    family = {story.id for story in stories}
    family |= {old for old, new in Story.objects.redirects(first, last).items() if new in family}
    days = DayStories.objects.filter(day__range=(first, last)).values_list("entries", flat=True)
    entries = np.frombuffer(b"".join(day.data for day in days), ENTRY_COLUMNS)
    return among(table.id, entries["id"][among(entries["story"], np.array(list(family)))])


# For each kind of rule that names a row: which articles belong to any of these rows.
_BELONGING: dict[str, Callable[["ArticleTable", list[int]], np.ndarray]] = {
    Kind.SOURCE: lambda table, ids: np.isin(table.source, ids),
    Kind.CATEGORY: lambda table, ids: table.in_categories(ids),
    Kind.STORY: _in_stories,
    Kind.THEME: lambda table, ids: np.isin(theme_columns(table).main, ids),
}
