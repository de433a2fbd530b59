"""Exports each day's top news and trends."""

import numpy as np
from django.utils.translation import gettext_lazy as _

from analytics.findings.top_news import queries
from analytics.findings.trends.period import Period
from analytics.findings.trends.queries import front_page
from trendsite.features.trends.feature import feature
from trendsite.web.files.datasets import Export, Rows


@feature.export(
    _("Top news"),
    _("Each day's ten rows of the front page, as they were known that day."),
    "day rank headline headline_id articles outlets keywords times_normal story storyline "
    "developments article_ids",
    "findings",
)
def top_news(asked: Export) -> Rows:
    chosen = asked.chosen_ids
    for day in asked.each_day():
        for rank, row in enumerate(queries.top_news(Period.load(day)), start=1):
            if chosen is None or np.isin(row.article_ids, chosen).any():
                yield (
                    *(day.last_day, rank, row.headline.text, row.headline.central.id),
                    *(row.articles, row.outlets, row.keywords),
                    round(row.rise.times, 1) if row.rise else None,
                    *(row.story or None, row.storyline or None),
                    [step.article.id for step in row.developments],
                    row.article_ids,
                )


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
