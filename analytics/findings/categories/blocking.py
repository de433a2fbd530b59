"""Blocking the articles of a category."""

from django.utils.translation import gettext_lazy as _

from analytics.store.block_kinds import BlockKind
from analytics.store.table import ArticleTable

CATEGORY = BlockKind(
    "category",
    _("Category"),
    _("Whether the outlet, an editor or the classifier gave it."),
    stage="labels",
    members=ArticleTable.in_categories,
)
