"""Blocking the articles that hold a keyword."""

from datetime import date

import numpy as np
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from analytics.findings.keywords.queries import stored_keyword
from analytics.models import Alias, BlockRule, Keyword
from analytics.store.block_kinds import BlockKind, Texts
from analytics.text.keyword_keys import keyword_key, typed_keys


def holders(rule: BlockRule, texts: Texts) -> np.ndarray:
    found = [texts.holding(*dated) for dated in _keywords(rule.text)]
    return np.concatenate([np.zeros(0, np.int32), *found])


def _keywords(text: str) -> list[tuple[Keyword, date, date]]:
    """The keyword with this text, and those that it counts as between two dates."""
    aliases = Alias.objects.filter(key__in=typed_keys(text)).values_list("keyword", "first", "last")
    # Expired articles still hold a keyword that has since become an alias of these.
    lasting = list(Alias.objects.filter(first=None, last=None).values_list("key", "keyword"))
    found = []
    for name, first, last in [(text, None, None), *aliases]:
        if keyword := stored_keyword(name):
            former = [key for key, meant in lasting if keyword_key(meant) == keyword.key]
            for each in {keyword, *Keyword.objects.filter(key__in=former)}:
                found.append((each, first or date.min, last or date.max))
    return found


def _clean(rule: BlockRule) -> str:
    if keyword := stored_keyword(rule.text):
        return keyword.text
    raise ValidationError(_("No article has this as a keyword. Choose “Any mention”."))


KEYWORD = BlockKind(
    "keyword",
    _("Keyword"),
    _("The articles that the keyword’s page counts, under any of its aliases."),
    stage="keywords",
    find=holders,
    clean=_clean,
)
