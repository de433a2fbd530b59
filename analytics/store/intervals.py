"""Whole days cut into hours, days, weeks or months."""

from datetime import datetime, timedelta
from typing import Literal

from django.utils.translation import gettext as _

from analytics.store.scope import QueryError, Scope
from common import clock

Step = Literal["hour", "day", "week", "month"]

STEPS: tuple[Step, ...] = ("hour", "day", "week", "month")
MOST_DAYS = {"hour": 31, "day": 3660, "week": 15_000, "month": 15_000}
USUAL_DAYS = {"hour": 3, "day": 120, "week": 2000}  # the most for which a step is the default


def usual_step(scope: Scope) -> Step:
    days = len(scope.days)
    return next(step for step in STEPS if days <= USUAL_DAYS.get(step, days))


def edges(scope: Scope, step: Step) -> list[datetime]:
    """Where each interval starts, then where the last ends. Weeks and months are the calendar's,
    from Monday and the 1st, so the first and the last may be short."""
    days = scope.days
    if len(days) > MOST_DAYS[step]:
        raise QueryError(
            _("This step can show at most %(days)d days. Choose a shorter period or a longer step.")
            % {"days": MOST_DAYS[step]}
        )
    if step == "hour":
        return [clock.start_of(days[0]) + timedelta(hours=n) for n in range(24 * len(days) + 1)]
    starts = [
        day
        for day in days[1:]
        if step == "day" or (day.weekday() == 0 if step == "week" else day.day == 1)
    ]
    return [clock.start_of(day) for day in (days[0], *starts, days[-1] + timedelta(days=1))]
