"""The mask that blocking rules lay over articles."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from analytics.methods.ids import among
from analytics.models import BlockRule, Unchecked
from analytics.store import block_kinds
from crawler.models import Article

if TYPE_CHECKING:
    from analytics.store.table import ArticleTable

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
    analysed = block_kinds.needing_analysis()
    sure = [rule for rule in allows if rule.kind not in analysed]
    return Verdicts(
        blocked=matching(table, blocks),
        waiting=is_pending & any(rule.kind in analysed for rule in blocks),
        allowed=matching(table, sure) | (matching(table, allows) & ~is_pending),
    )


def matching(table: "ArticleTable", rules: Rules) -> np.ndarray:
    """Which articles any of these rules matches."""
    mask = np.zeros(len(table), bool)
    for name, kind in block_kinds.declared().items():
        if not (own := [rule for rule in rules if rule.kind == name]):
            continue
        if kind.members:
            mask |= kind.members(table, [rule.row_id for rule in own])
        if kind.find or kind.regroups:
            mask |= among(table.id, np.concatenate([rule.articles for rule in own]))
    return mask
