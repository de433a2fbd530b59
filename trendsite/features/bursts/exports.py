"""Exports the bursts of every keyword, or of one keyword or search."""

from django.utils.translation import gettext_lazy as _

from analytics.findings.bursts.all_bursts import all_bursts, bursts_of
from trendsite.features.bursts.feature import feature
from trendsite.web.files.datasets import Export, Rows


@feature.export(
    _("Bursts"),
    _("The bursts of every keyword, or of your search, heaviest first."),
    "keyword level start end weight points articles trendy_keywords",
    "subject",
)
def bursts(asked: Export) -> Rows:
    scope = asked.scope
    for found in bursts_of(scope, asked.subject()) if asked.conditions else all_bursts(scope):
        burst = found.burst
        measures = burst.level, burst.start, burst.end, round(burst.weight, 2)
        yield found.keyword, *measures, found.points, burst.articles, found.trendy_keywords
