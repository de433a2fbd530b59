"""The tone of each article in a table, and whether it is promotion. Editors overrule guesses."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from analytics.methods.tone.scale import BAD
from analytics.models import DayTones, ToneCorrection

if TYPE_CHECKING:
    from analytics.store.article_columns import Entries
    from analytics.store.table import ArticleTable  # which filters by tone

_SETTLED = [
    ("tone", "i1"),
    ("badness", "<f4"),
    ("promotion", "?"),
    ("judged", "?"),
    ("corrected", "?"),
]


class ToneColumns(NamedTuple):
    tone: np.ndarray  # see `analytics.methods.tone.scale`
    badness: np.ndarray  # how surely the tone is bad, from 0 to 1
    promotion: np.ndarray
    judged: np.ndarray  # until it is, an article stands as neutral and not promotion
    corrected: np.ndarray  # the tone is an editor's


def tone_columns(table: "ArticleTable") -> ToneColumns:
    entries = table.columns.entries(DayTones)
    version = ToneCorrection.objects.version()
    settled = entries.derived("settled", version, lambda: _settle(table.columns.id, entries))
    return ToneColumns(*(table.pick(settled[name]) for name in ToneColumns._fields))


def _settle(ids: np.ndarray, entries: "Entries") -> np.ndarray:
    settled = np.zeros(len(ids), _SETTLED)
    for name in ("tone", "badness", "promotion"):
        settled[name] = entries[name]
    settled["judged"] = entries.places >= 0
    stored = ToneCorrection.objects.order_by("pk").values_list("pk", "tone", "promotion")
    corrected, tones, promotions = np.array(list(stored), float).reshape(-1, 3).T  # null is NaN
    places = np.flatnonzero(np.isin(ids, corrected.astype(ids.dtype)))
    own = corrected.searchsorted(ids[places])
    for name, values in (("promotion", promotions[own]), ("tone", tones[own])):
        given = ~np.isnan(values)
        settled[name][places[given]] = values[given]
    settled["corrected"][places] = ~np.isnan(tones[own])
    chosen = settled["corrected"]
    settled["badness"][chosen] = settled["tone"][chosen] == BAD
    return settled
