"""Blocking the articles that name someone or something, in any of its variants."""

import numpy as np
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from analytics.findings.keywords import blocking as keyword_blocking
from analytics.findings.names.queries import find_names
from analytics.findings.search.language import parse, quoted
from analytics.models import BlockRule
from analytics.store.block_kinds import BlockKind, Texts


def _naming(rule: BlockRule, texts: Texts) -> np.ndarray:
    """The keyword covers a pasted text, and keeps the block if an editor says it is no name."""
    forms = {rule.text, *(name.text for name in find_names(rule.text))}
    held = [keyword_blocking.holders(BlockRule(text=text), texts) for text in forms]
    return np.concatenate([texts.matching(parse(f"name:{quoted(rule.text)}"), "all"), *held])


def _clean(rule: BlockRule) -> str:
    names = {name.text for name in find_names(rule.text)}
    if not names:
        raise ValidationError(_("No article has this as a name. Choose “Any mention”."))
    return names.pop() if len(names) == 1 else rule.text


NAME = BlockKind(
    "name",
    _("Person, organisation or place"),
    _("The articles that name it in any way: Donald Trump also hides “ông Trump”."),
    stage="keywords",
    find=_naming,
    clean=_clean,
)
