"""For staff: what a rule would do, and what is hidden and why."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.findings.blocks import matches
from analytics.findings.stories.headlines import shown_articles
from analytics.models import BlockRule
from analytics.store import block_kinds, mask, table
from analytics.store.table import ArticleTable
from crawler.models import Article


@dataclass(frozen=True)
class Preview:
    total: int  # analysed articles
    expired: int  # of those, the ones in which only the title can be searched
    matched: int
    overruled: int  # of those, for a block: by the allow list
    already: int  # of those, hidden with or without this change
    hidden: int  # visible now, and not with the rule
    restored: int
    affected: ArticleTable  # the hidden and the restored
    rules: list[BlockRule]  # as they would be


@dataclass(frozen=True)
class Judged:
    article: Article
    blocked_by: list[BlockRule]
    allowed_by: list[BlockRule]


def all_rules() -> list[BlockRule]:
    return list(BlockRule.objects.select_related(*BlockRule.naming_fields()))


def preview(rule: BlockRule) -> Preview:
    """What saving this new or changed rule would do. Nothing is stored."""
    rule.articles = matches.in_archive(rule)
    articles, present = table.unmasked(), all_rules()
    future = [rule, *(other for other in present if other.pk != rule.pk)]
    before, after = (mask.verdicts(articles, rules, []) for rules in (present, future))
    matched = mask.matching(articles, [rule])
    searches = block_kinds.declared()[rule.kind].stage == "search" and rule.place != "title"
    return Preview(
        total=len(articles),
        expired=Article.objects.filter(expired=True).count() if searches else 0,
        matched=int(matched.sum()),
        overruled=0 if rule.allows else int((matched & after.allowed).sum()),
        already=int((matched & before.hidden & after.hidden).sum()),
        hidden=int((after.hidden & ~before.hidden).sum()),
        restored=int((before.hidden & ~after.hidden).sum()),
        affected=articles.where(before.hidden != after.hidden),
        rules=future,
    )


def effects(rules: Sequence[BlockRule]) -> list[int]:
    """For each rule, how many articles it hides, or keeps from being hidden."""
    articles = table.unmasked()
    decided = {allows: _decided(articles, allows) for allows in {rule.allows for rule in rules}}
    return [int(mask.matching(decided[rule.allows], [rule]).sum()) for rule in rules]


def decided_by(rule: BlockRule | None) -> ArticleTable:
    """The articles that `effects` counts. With no rule, all that any rule hides."""
    if rule is None:
        return _decided(table.unmasked(), allows=False)
    articles = _decided(table.unmasked(), rule.allows)
    return articles.where(mask.matching(articles, [rule]))


def held_back() -> int:
    """How many articles are hidden only until the rules have been tried on them."""
    needed = (
        BlockRule.objects.filter(allows=False)
        .filter(kind__in=block_kinds.needing_analysis())
        .exists()
    )
    return len(set(mask.pending_ids())) if needed else 0


def judged(articles: ArticleTable, ids: Sequence[int], rules: Sequence[BlockRule]) -> list[Judged]:
    """These of the table's articles, in the order given, each with the rules that match it."""
    some = articles.where(np.isin(articles.id, ids))
    by_rule = [(rule, set(some.id[mask.matching(some, [rule])].tolist())) for rule in rules]
    shown = shown_articles(ids)
    return [
        Judged(
            shown[id],
            [rule for rule, matched in by_rule if id in matched and not rule.allows],
            [rule for rule, matched in by_rule if id in matched and rule.allows],
        )
        for id in ids
    ]


def _decided(articles: ArticleTable, allows: bool) -> ArticleTable:
    verdicts = mask.verdicts(articles, list(BlockRule.objects.all()), [])
    return articles.where(verdicts.blocked & (verdicts.allowed == allows))
