"""Gives each stale day's articles their themes, by the model that the last night left."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from analytics.models import DayKeywords, DayThemes, ThemeModel
from analytics.models.themes import MIXTURE_COLUMNS, THEMES_KEPT, WHOLE
from analytics.pipeline import stale
from analytics.pipeline.stages import Stage

if TYPE_CHECKING:
    from analytics.methods.themes.growth import Model

LEAST_PART = 0.12  # less is one step of the inference, or a stray word


def run() -> Iterator[int]:
    version = stored = None
    for mark in stale.days(STAGE):
        with stale.working_on(mark):
            # Checked after the mark is read: the model that caused the mark is then surely seen.
            if version != (version := ThemeModel.objects.values_list("version", flat=True).last()):
                stored = ThemeModel.current()
                model = stored.unpacked() if stored else None
            day = DayKeywords.objects.filter(day=mark.day).only("articles", "sequence").first()
            entries = _entries(day, model, stored.themes) if day and stored and model else None
            with transaction.atomic():
                DayThemes.objects.filter(day=mark.day).delete()
                if entries is not None:
                    DayThemes.objects.create(day=mark.day, entries=entries)
                mark.finish()
        yield 1


def _entries(day: DayKeywords, model: "Model", themes: np.ndarray) -> np.ndarray:
    theta = np.pad(model.mixtures(day.sequence), [(0, 0), (0, THEMES_KEPT)])
    columns = np.argsort(-theta, axis=1, kind="stable")[:, :THEMES_KEPT]
    parts = np.take_along_axis(theta, columns, axis=1)
    kept = (parts > 0) & (parts >= np.minimum(LEAST_PART, parts[:, :1]))
    entries = np.zeros(len(theta), MIXTURE_COLUMNS)
    entries["id"] = day.articles["id"]
    entries["themes"] = themes.take(columns, mode="clip") * kept
    entries["parts"] = np.rint(parts * WHOLE) * kept
    # An expired article has no text left to place, and stays where it was.
    if len(empty := entries["id"][day.sequence.lengths() == 0]):
        for before in DayThemes.objects.filter(day=day.day).values_list("entries", flat=True):
            carried = before[np.isin(before["id"], empty)]
            entries[entries["id"].searchsorted(carried["id"])] = carried
    return entries


STAGE = Stage("mixtures", _("Placing articles in themes"), run, reads=("keywords",))
