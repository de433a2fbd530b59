"""Exports the stories that have two or more reports in a scope."""

from django.utils.translation import gettext_lazy as _

from analytics.findings.stories.whole_stories import whole_stories
from analytics.findings.storylines.columns import storyline_column
from analytics.store import table
from trendsite.features.stories.feature import feature
from trendsite.web.files.datasets import Export, Rows


@feature.export(
    _("Stories"),
    _("One row for each event of two or more reports, with who had it first."),
    "id headline storyline first_day last_day articles outlets first_reports",
    "findings",
)
def stories(asked: Export) -> Rows:
    last_day = asked.scope.last_day
    found = whole_stories(asked.among(table.load(asked.scope)), last_day)
    storylines = storyline_column(found.articles, last_day)
    for story in found.each():
        yield (
            story.id,
            story.headline.text,
            int(storylines[story.places].max()) or None,
            story.first_day,
            story.last_day,
            len(story.places),
            story.outlets,
            story.first_reports,
        )
