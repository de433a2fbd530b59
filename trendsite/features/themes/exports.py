"""Exports each theme's weekly share."""

from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from analytics.findings.themes.shares import shares
from trendsite.features.themes.feature import feature
from trendsite.web.files.datasets import Export, Rows


@feature.export(
    _("Themes"),
    _("Each theme’s share of each week’s news."),
    "week id name keywords share articles out_of",
)
def themes(asked: Export) -> Rows:
    found = shares(asked.scope, "week")
    for n, week in enumerate(found.stretches):
        monday = week.first - timedelta(days=week.first.weekday())
        for line in sorted(found.lines, key=lambda line: line.id) if week.articles else []:
            count = line.stretches[n]
            share = round(count / week.articles, 5)
            yield monday, line.id, line.name, line.keywords, share, count, week.articles
