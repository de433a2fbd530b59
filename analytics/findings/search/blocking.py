"""Blocking the articles that hold some words."""

from collections.abc import Callable

import numpy as np
from django.utils.translation import gettext_lazy as _

from analytics.findings.keywords import blocking as keyword_blocking
from analytics.findings.search.language import Query, parse, quoted
from analytics.models import BlockRule
from analytics.store.block_kinds import BlockKind, Texts
from analytics.store.scope import QueryError


def _phrase(text: str) -> Query:
    """Parses a phrase that keeps its accents, so that "bom" does not block "bơm"."""
    return parse("=" + quoted(text))


def _checked_by(parser: Callable[[str], Query]) -> Callable[[BlockRule], str]:
    def clean(rule: BlockRule) -> str:
        if not parser(rule.text).is_only_words:  # its matches would not follow their changes
            raise QueryError(_("To block a storyline or a name, choose that kind of rule."))
        return rule.text

    return clean


def _mentions(rule: BlockRule, texts: Texts) -> np.ndarray:
    """Finds the words, also inside a longer name, and the keyword under its other spellings."""
    return np.append(
        texts.matching(_phrase(rule.text), "all"), keyword_blocking.holders(rule, texts)
    )


MENTION = BlockKind(
    "mention",
    _("Any mention"),
    _("These words anywhere in the article, also inside a longer name, and under any alias."),
    stage="search",
    find=_mentions,
    clean=_checked_by(_phrase),
)
PHRASE = BlockKind(
    "phrase",
    _("Exact phrase"),
    _("These syllables in this order and with these accents, in either case."),
    stage="search",
    find=lambda rule, texts: texts.matching(_phrase(rule.text), rule.place),
    clean=_checked_by(_phrase),
    has_place=True,
)
SEARCH = BlockKind(
    "search",
    _("Search"),
    _('As in the search box: "cá độ" OR "lô đề" NOT "công an".'),
    stage="search",
    find=lambda rule, texts: texts.matching(parse(rule.text), rule.place),
    clean=_checked_by(parse),
    has_place=True,
)
