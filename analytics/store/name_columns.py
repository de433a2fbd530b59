"""The names and provinces of each article in a table."""

from typing import TYPE_CHECKING

import numpy as np

from analytics.methods import rows
from analytics.methods.names.kinds import PLURALS, Kind
from analytics.methods.rows import Rows
from analytics.models import DayNames

if TYPE_CHECKING:
    from analytics.store.table import ArticleTable  # which filters by province


def province_column(table: "ArticleTable") -> np.ndarray:
    """Each article's provinces as bits: see `analytics.text.provinces`."""
    return table.pick(table.columns.entries(DayNames)["provinces"])


def name_rows(table: "ArticleTable", *kinds: Kind) -> Rows:
    """Each article's name ids of these kinds, or else of every kind."""
    fields = PLURALS.values()
    packed = table.columns.current(DayNames, "entries", *fields)
    found = table.pick(table.columns.entry_places(DayNames, packed))
    if len(kinds) == 1 and len(found) and found[0] >= 0 and (np.diff(found) == 1).all():
        return packed.columns[PLURALS[kinds[0]]].between(slice(found[0], found[-1] + 1))
    parts = [packed.columns[PLURALS[kind]].take(found[found >= 0]) for kind in kinds or PLURALS]
    lengths = np.zeros(len(found), np.int64)
    lengths[found >= 0] = sum(part.lengths() for part in parts)
    values = np.concatenate([part.values for part in parts])
    if len(parts) > 1:
        values = values[np.concatenate([part.owners() for part in parts]).argsort(kind="stable")]
    return rows.from_lengths(lengths, values)
