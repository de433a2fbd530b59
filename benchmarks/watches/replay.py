"""Lives through a period of the stream in one process, a day at a time."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from pathlib import Path

from analytics.pipeline import runner
from common import clock
from crawler.importers import Reading, Row, read
from crawler.importers.loading import Loader
from crawler.models import Article

DAYS_BEFORE = 10


class Stopped(datetime):
    moment: datetime

    @classmethod
    def now(cls, tz: object = None) -> datetime:
        cls.moment += timedelta(microseconds=1)
        return cls.moment


def evenings(stream: Path, first: date, last: date) -> Iterator[date]:
    """Imports the days before the period, then polls each of its days.

    Yields each day once it is analysed, beginning with the eve of the first.
    """
    rows: defaultdict[date, list[Row]] = defaultdict(list)
    for row in read(str(stream), Reading()):
        if isinstance(row, Row) and row.fields.published:
            rows[clock.day_of(row.fields.published)].append(row)
    eve = first - timedelta(days=1)
    before = clock.days_between(first - timedelta(days=DAYS_BEFORE), eve)
    _bring(eve, [row for day in before for row in rows[day]])
    runner.run_all()
    yield eve
    for day in clock.days_between(first, last):
        _bring(day, rows[day])
        Article.objects.filter(day=day).update(polled=True)
        runner.run_fresh()
        yield day


def _bring(day: date, rows: list[Row]) -> None:
    """Stops the clock at the day's last minute, and stores the rows."""
    Stopped.moment = clock.start_of(day + timedelta(days=1)) - timedelta(minutes=1)
    clock.datetime = Stopped
    loader = Loader(str(day))
    list(loader.load(rows))
    loader.finish()
