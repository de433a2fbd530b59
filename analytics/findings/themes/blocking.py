"""Blocking the articles of a theme."""

import numpy as np
from django.utils.translation import gettext_lazy as _

from analytics.store.block_kinds import BlockKind
from analytics.store.theme_columns import theme_columns

THEME = BlockKind(
    "theme",
    _("Theme"),
    _("The articles whose main theme it is."),
    stage="mixtures",
    members=lambda table, ids: np.isin(theme_columns(table).main, ids),
    collected_only=True,
)
