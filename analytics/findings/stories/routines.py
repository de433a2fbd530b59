"""Marks the digests and daily templates among arriving articles."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np

from analytics.findings.stories.window import Window
from analytics.text.routine import Kind, formula_of, kind_of

# On how many days of a window an outlet must use a formula for it to be a template.
DATED_DAYS = 3
UNDATED_DAYS = 4


def mark(window: Window, titles: Sequence[str]) -> None:
    entries, arrivals = window.entries, window.arrivals
    entries["kind"][arrivals] = [kind_of(title) for title in titles]
    formulas = [formula_of(title) for title in titles]
    entries["stamp"][arrivals] = [crc32(formula.stamp.encode()) for formula in formulas]
    entries["opening"][arrivals] = [
        crc32(f"{source} {formula.opening}".encode()) if formula.opening else 0
        for source, formula in zip(window.sources[arrivals], formulas, strict=True)
    ]
    for place in arrivals[entries["opening"][arrivals] != 0]:
        if entries["kind"][place] == Kind.NEWS and _is_repeated(window, place):
            entries["kind"][place] = Kind.TEMPLATE


def _is_repeated(window: Window, place: int) -> bool:
    entries = window.entries
    alike = entries["opening"] == entries["opening"][place]
    days = len(np.unique(window.offsets[alike]))
    if not entries["stamp"][place]:
        return days >= UNDATED_DAYS
    # A date that stays the same is the name of an occasion, as in "Diễu binh 2/9".
    return min(days, len(np.unique(entries["stamp"][alike]))) >= DATED_DAYS
