"""Which articles a written rule matches."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import TypeVar

import numpy as np

from analytics.findings.blocks.texts import Name, Stored
from analytics.models import BlockRule
from analytics.store import block_kinds, table
from analytics.store.block_kinds import Texts

Key = TypeVar("Key")


def among(rule: BlockRule, texts: Texts) -> np.ndarray:
    """The ids that the rule matches, ascending. A rule that names a row has none."""
    find = block_kinds.declared()[rule.kind].find
    return np.unique(find(rule, texts) if find else []).astype(np.int32)


def in_archive(rule: BlockRule) -> np.ndarray:
    """What the rule matches now, and what it matched in text that has since expired."""
    kind = block_kinds.declared()[rule.kind]
    if kind.members and kind.regroups:
        everything = table.unmasked()
        return np.sort(everything.id[kind.members(everything, [rule.row_id])])
    same = BlockRule.objects.filter(pk=rule.pk, kind=rule.kind, text=rule.text, place=rule.place)
    earlier = same.values_list("articles", flat=True)
    return np.unique(np.concatenate([among(rule, Stored()), *earlier]))


def on_days(rules: Sequence[BlockRule], days: Sequence[date]) -> dict[int, np.ndarray]:
    """Gives each written rule's `articles`, after trying it again on these days."""
    if not rules:
        return {}
    stored = Stored(set(days))
    # The text in which an expired article matched is gone, so its matches stay.
    expired = stored.articles.filter(expired=True).values_list("id", flat=True)
    tried = np.setdiff1d(stored.ids, list(expired))
    return {r.pk: np.union1d(np.setdiff1d(r.articles, tried), among(r, stored)) for r in rules}


def unblocked(names: Mapping[Key, str]) -> dict[Key, str]:
    """Leaves out the editors' names that hold blocked words."""
    written = BlockRule.objects.filter(allows=False, kind__in=block_kinds.written())
    rules = list(written.defer("articles")) if names else []
    return {
        key: name
        for key, name in names.items()
        if not any(len(among(rule, Name([name]))) for rule in rules)
    }


def twins(rule: BlockRule) -> list[BlockRule]:
    """The other rules with the same subject, whether they block or allow."""
    alike = BlockRule.objects.filter(kind=rule.kind).exclude(pk=rule.pk).defer("articles")
    return [other for other in alike if _subject(other) == _subject(rule)]


def _subject(rule: BlockRule) -> object:
    return rule.row_id or (block_kinds.declared()[rule.kind].identity(rule.text), rule.place)
