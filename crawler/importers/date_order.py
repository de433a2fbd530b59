"""Refuses dates that run the other way, before 03/04 is stored under the wrong month."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from crawler.importers.problems import BadRow, Refused, Remedy
from crawler.importers.reading import Reading, Record

ROWS_AT_ONCE = 500
NUMERIC_DATE = re.compile(r"(?<![\d/.:-])(\d\d?)[-/.](\d\d?)[-/.]\d\d")

Records = Iterator[Record | BadRow]


def checked(read: Callable[[], Records], reading: Reading) -> Records:
    """Yields the records once their date order is checked, which may take a second reading."""
    records = read()
    head: list[Record | BadRow] = []
    try:
        head.extend(islice(records, ROWS_AT_ONCE))
    except Refused:
        yield from head
        raise
    doubtful = _in_doubt(head, reading.month_first)
    if doubtful and len(head) == ROWS_AT_ONCE:
        # An archive in order of date may begin with thousands of rows from before a 13th.
        ahead = _until_damaged(read())
        while doubtful and (some := list(islice(ahead, ROWS_AT_ONCE))):
            doubtful = _in_doubt(head + some, reading.month_first)
    reading.doubtful_date = reading.doubtful_date or doubtful
    yield from head
    yield from records


def _until_damaged(records: Records) -> Records:
    with suppress(Refused):  # the reading proper reports it
        yield from records


def _in_doubt(records: Iterable[Record | BadRow], month_first: bool) -> str:
    """A date that reads either way, if none shows the order. A wrong order raises `Refused`."""
    ambiguous, contrary = "", []
    for record in records:
        if isinstance(record, Record) and (found := NUMERIC_DATE.search(_date_in(record))):
            day, month = map(int, found.groups()[:: -1 if month_first else 1])
            if month <= 12 < day:
                return ""
            if day != month and max(day, month) <= 12:
                ambiguous = ambiguous or _date_in(record)
            if day <= 12 < month <= 31:
                contrary.append(record)
    # A lone slip, with nothing that it could put in the wrong month, is only a bad row.
    if contrary and (ambiguous or contrary[1:]):
        reason = (
            _("the dates, such as %(value).80s, are day first")
            if month_first
            else _("the dates, such as %(value).80s, are month first")
        )
        remedy = Remedy.DAY_FIRST if month_first else Remedy.MONTH_FIRST
        raise Refused(contrary[0].place, reason % {"value": _date_in(contrary[0])}, remedy)
    return ambiguous


def _date_in(record: Record) -> str:
    return str(record.cells.get("published") or record.cells.get("time"))[:100]
