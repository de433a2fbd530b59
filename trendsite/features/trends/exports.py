"""Exports each day's trends."""

import numpy as np
from django.utils.translation import gettext_lazy as _

from analytics.findings.trends.queries import front_page
from trendsite.features.trends.feature import feature
from trendsite.web.files.datasets import Export, Rows


@feature.export(
    _("Trends"),
    _("What was rising on each day, as it was known that day."),
    "day rank headline keywords articles outlets times_normal since story",
    "findings",
)
def trends(asked: Export) -> Rows:
    chosen = asked.chosen_ids
    for day in asked.each_day():
        for rank, trend in enumerate(front_page(day).rising, start=1):
            if chosen is None or np.isin(trend.article_ids, chosen).any():
                row = day.last_day, rank, trend.headline.text, trend.keywords
                counts = trend.articles, trend.outlets, round(trend.times, 1)
                yield *row, *counts, trend.since, trend.story or None
