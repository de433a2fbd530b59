"""The fictional outlets as sources in the database."""

from crawler.models import Source
from trendsite.demo.outlets import OUTLETS, Outlet


def create() -> dict[Outlet, Source]:
    return {
        outlet: Source.objects.create(
            name=outlet.name,
            host=outlet.host,
            parser=outlet.parser,
            paused=False,
            interval=Source.Interval.FIVE_MINUTES,
        )
        for outlet in OUTLETS
    }
