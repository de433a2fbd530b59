"""Chooses the front page's lists of keywords."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from django.utils.translation import gettext_lazy as _

from analytics.findings.keywords.queries import MAX_KEYWORDS, Rankings, rankings
from analytics.findings.trends.period import Period
from analytics.findings.trends.rising_keywords import RisingKeywords, rising_keywords
from analytics.store.scope import UNCATEGORISED
from crawler.models import Category
from trendsite.web.parameters import parameter
from trendsite.web.selection import KeywordCount

COUNTS = [5, 10, 20, MAX_KEYWORDS]
NEARLY_ALL = 0.8  # a category with this share of the articles would repeat the overall list
MOST_UNCATEGORISED = 0.5


class KeywordView(KeywordCount):
    keywords: Literal["rising", "most"] = parameter(_("Keywords"), "rising")


def keyword_lists(period: Period, asked: KeywordView) -> dict[str, Any]:
    """They open on the rising keywords, if there are any."""
    n = asked.n
    rising = rising_keywords(period, n)
    shows_rising = asked.keywords == "rising" and bool(rising.overall)
    lists: RisingKeywords | Rankings = rising if shows_rising else rankings(period.articles, n)
    return {
        "n": n,
        "choices": sorted({*COUNTS, n}),
        "has_rising": bool(rising.overall),
        "shows_rising": shows_rising,
        "overall": lists.overall,
        "categories": _columns(period, lists.overall, lists.by_category),
    }


def _columns(
    period: Period, overall: Sequence[object], lists: Mapping[int, Sequence[object]]
) -> list[dict[str, Any]]:
    uncategorised = Category(id=UNCATEGORISED, name=str(_("Uncategorised")))
    return [
        {
            "category": category,
            "scope": replace(period.scope, categories=frozenset([category.id])),
            "keywords": lists[category.id],
        }
        for category in [*Category.objects.all(), uncategorised]
        if lists.get(category.id, overall) not in ([], overall)
        and np.mean(period.articles.category == category.id)
        < (MOST_UNCATEGORISED if category is uncategorised else NEARLY_ALL)
    ]
