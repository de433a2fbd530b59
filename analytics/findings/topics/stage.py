"""The topics stage: fits the tree of each stale week, starting from a neighbouring week's."""

from collections.abc import Iterator
from datetime import date

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from analytics.models import StaleDay, WeekTopics
from analytics.models.days import FIRST_REAL_DAY
from analytics.models.topics import monday_of, sunday_of
from analytics.pipeline import stale
from analytics.pipeline.stages import Stage


def run() -> Iterator[int]:
    # This brings in SciPy, which counting the backlog does without.
    from analytics.findings.topics import fitting

    undated = StaleDay.objects.filter(stage=STAGE.name, day__lt=FIRST_REAL_DAY).delete()[0]
    if undated:
        yield undated
    for week in _in_order(
        {monday_of(day) for day in STAGE.due_days().values_list("day", flat=True)}
    ):
        marks = list(STAGE.due_days().filter(day__range=(week, sunday_of(week))))
        with stale.working_on(*marks):
            tree, following = fitting.fit(week)
            with transaction.atomic():
                WeekTopics.objects.filter(week=week).delete()
                if tree:
                    tree.save(force_insert=True)
                if following:
                    following.save(update_fields=["handovers"])
                for mark in marks:
                    mark.finish()
        yield len(marks)


def _in_order(weeks: set[date]) -> list[date]:
    """Orders weeks outwards from the first with a tree, so that a back-fill inherits its ids."""
    first = WeekTopics.objects.order_by("week").values_list("week", flat=True).first() or date.min
    older = sorted((week for week in weeks if week < first), reverse=True)
    return sorted(weeks.difference(older)) + older


STAGE = Stage(
    "topics",
    _("Mapping topics"),
    run,
    reads=("keywords",),
    # Stories and storylines are placed whole, and with their categories.
    needs=("stories", "storylines", "labels", "classifier"),
    nightly=True,
)
