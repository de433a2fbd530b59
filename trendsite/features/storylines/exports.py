"""Exports the storylines that have articles in a scope."""

from django.utils.translation import gettext_lazy as _

from analytics.findings.storylines.columns import storyline_groups
from analytics.findings.storylines.queries import storylines as whole_storylines
from analytics.store import table
from trendsite.features.storylines.feature import feature
from trendsite.web.files.datasets import Export, Rows


@feature.export(
    _("Storylines"),
    _("One row for each running event, with its developments."),
    "id name first_day last_day articles stories developments",
    "findings",
)
def storylines(asked: Export) -> Rows:
    chosen, as_of = asked.among(table.load(asked.scope)), asked.scope.last_day
    for found in whole_storylines(sorted(storyline_groups(chosen, as_of)), as_of).values():
        yield (
            found.id,
            found.name,
            found.first_day,
            found.last_day,
            len(found.articles),
            len(found.stories()),
            [development.article.id for development in found.developments()],
        )
