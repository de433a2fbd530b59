"""The changes to stored storylines that both the stage and editors make."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

import numpy as np
from django.db import transaction

from analytics.findings.storylines.models import Storyline
from analytics.store import bulk


@contextmanager
def writing() -> Iterator[None]:
    """A transaction in which nobody else changes storylines."""
    with transaction.atomic():
        bulk.take_turn("storyline changes")
        yield


def open_storyline(day: date, founders: np.ndarray) -> Storyline:
    return Storyline.objects.create(opened=day, first_day=day, last_day=day, founders=founders)


def reach(spans: dict[int, tuple[date, date]]) -> None:
    """Widens these storylines' spans, and those that they were merged into, to these days."""
    stored = Storyline.objects.filter(id__in=spans)
    for id, first, last, survivor in stored.values_list(
        "id", "first_day", "last_day", "merged_into"
    ):
        wider = min(first, spans[id][0]), max(last, spans[id][1])
        if wider != (first, last):
            Storyline.objects.filter(id=id).update(first_day=wider[0], last_day=wider[1])
            if survivor:
                reach({survivor: wider})


def merge(one: Storyline, another: Storyline, on: date) -> tuple[Storyline, Storyline]:
    """Merges two storylines. Returns the older, which survives, and the one that now redirects."""
    survivor, absorbed = sorted([one, another], key=lambda storyline: storyline.id)
    survivor.name = survivor.name or absorbed.name
    survivor.curated |= absorbed.curated
    survivor.save(update_fields=["name", "curated"])
    absorbed.merged_into, absorbed.merged_on = survivor, on
    absorbed.save(update_fields=["merged_into", "merged_on"])
    reach({survivor.id: (absorbed.first_day, absorbed.last_day)})
    survivor.refresh_from_db()
    return survivor, absorbed
