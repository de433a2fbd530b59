"""Exports each week's tree of topics."""

from django.utils.translation import gettext_lazy as _

from analytics.findings.topics.queries import each_week
from trendsite.features.topics.feature import feature
from trendsite.web.files.datasets import Export, Rows


@feature.export(
    _("Topics"),
    _("The tree of topics of each week."),
    "week id parent keywords articles name headline",
)
def topics(asked: Export) -> Rows:
    for week in each_week(asked.scope):
        for topic in week.topics:
            place = week.scope.first_day, topic.id, topic.parent
            yield *place, topic.keywords, topic.articles, topic.label, topic.headline.text
