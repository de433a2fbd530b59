"""Blocking the articles of a storyline."""

import numpy as np
from django.utils.translation import gettext_lazy as _

from analytics.findings.stories.blocking import HEADLINE_LENGTH
from analytics.findings.storylines.columns import storyline_column
from analytics.findings.storylines.models import redirects
from analytics.findings.storylines.queries import names
from analytics.models import BlockRule
from analytics.store.block_kinds import BlockKind
from analytics.store.table import ArticleTable


def _in_storylines(table: ArticleTable, ids: list[int]) -> np.ndarray:
    """Finds their articles after all merges, also for a reader who looks at an earlier day."""
    leads_to = redirects()
    return np.isin(storyline_column(table), [leads_to.get(id, id) for id in ids])


def _name(rule: BlockRule) -> str:
    """A name by which the list of rules and the log can tell it, also once it is hidden."""
    stored = BlockRule.objects.filter(storyline=rule.row_id).values_list("text", flat=True)
    return (names([rule.row_id]).get(rule.row_id) or stored.first() or "")[:HEADLINE_LENGTH]


STORYLINE = BlockKind(
    "storyline",
    _("Storyline"),
    _("Its number, or the address of its page. Stories that join it later are included."),
    stage="storylines",
    members=_in_storylines,
    clean=_name,
    regroups=True,
    collected_only=True,
)
