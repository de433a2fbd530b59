"""Stores the fictional outlets as sources."""

from datetime import date, timedelta

from crawler.models import Source
from trendsite.demo.outlets import OUTLETS, Outlet


def create(today: date) -> dict[Outlet, Source]:
    return {
        outlet: Source.objects.create(
            name=outlet.name,
            host=outlet.host,
            parser=outlet.parser,
            paused=False,
            interval=Source.Interval.FIVE_MINUTES,
            # The demo reads the archive itself, so the scheduler need not.
            filled_until=today - timedelta(days=1),
        )
        for outlet in OUTLETS
    }
