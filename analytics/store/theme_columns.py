"""The themes of each article in a table."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from analytics.models import DayThemes
from analytics.models.themes import WHOLE

if TYPE_CHECKING:
    from analytics.store.table import ArticleTable  # which needs themes, for blocks


@dataclass(frozen=True)
class ThemeColumns:
    """A row for each article of an `ArticleTable`, the largest theme first, padded with zeros."""

    themes: np.ndarray  # ids
    parts: np.ndarray  # of WHOLE

    @property
    def main(self) -> np.ndarray:
        return self.themes[:, 0]

    @property
    def weights(self) -> np.ndarray:
        return self.parts / np.float32(WHOLE)

    def dense(self, theme_ids: np.ndarray) -> np.ndarray:
        """Articles × these themes. A row sums to at most 1."""
        dense = np.zeros((len(self.themes), len(theme_ids)), np.float32)
        for themes, weights in zip(self.themes.T, self.weights.T, strict=True):
            dense += (themes[:, None] == theme_ids) * weights[:, None]
        return dense


def theme_columns(table: "ArticleTable") -> ThemeColumns:
    entries = table.columns.entries(DayThemes)
    return ThemeColumns(table.pick(entries["themes"]), table.pick(entries["parts"]))
