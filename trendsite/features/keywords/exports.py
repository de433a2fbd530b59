"""Exports the top keywords of each category, by day or over a whole period."""

import numpy as np
from django.utils.translation import gettext_lazy as _

from analytics.findings.keywords.queries import ranked_table, rankings
from analytics.store.scope import Scope
from trendsite.features.keywords.feature import feature
from trendsite.web.files.datasets import Export, Rows
from trendsite.web.provenance import stored_category_names

COLUMNS = "category rank keyword weight articles"


@feature.export(
    _("Keywords by day"),
    _("The top keywords of each day and category."),
    f"day {COLUMNS}",
    "findings",
)
def keywords(asked: Export) -> Rows:
    return ((day.last_day, *row) for day in asked.each_day() for row in _top(asked, day))


@feature.export(
    _("Keywords per category"),
    _("The top keywords of each category over the whole period."),
    COLUMNS,
    "findings",
)
def category_keywords(asked: Export) -> Rows:
    return _top(asked, asked.scope)


def _top(asked: Export, scope: Scope) -> Rows:
    names, ranked = stored_category_names(), ranked_table(scope, asked.n, asked.idf)
    if asked.chosen_ids is not None:
        ranked = ranked.where(np.isin(ranked.id, asked.chosen_ids))
    for category, tops in rankings(ranked, asked.n).by_category.items():
        for rank, top in enumerate(tops, start=1):
            yield names[category], rank, top.text, top.points, top.articles
