"""Refuses dates that run the other way, before 03/04 is stored under the wrong month."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from crawler.importers.rows import BadRow, Record, Refused

ROWS_AT_ONCE = 500
NUMERIC_DATE = re.compile(r"(?<![\d/.:-])(\d\d?)[-/.](\d\d?)[-/.]\d\d")

Records = Iterator[Record | BadRow]


def checked(read: Callable[[], Records], month_first: bool) -> Records:
    """The records. They are read twice if the first ones leave the order in doubt."""
    records = read()
    head: list[Record | BadRow] = []
    try:
        head.extend(islice(records, ROWS_AT_ONCE))
    except Refused:
        yield from head
        raise
    if _in_doubt(head, month_first) and len(head) == ROWS_AT_ONCE:
        # An archive in order of date may begin with thousands of rows from before a 13th.
        ahead = _until_damaged(read())
        while (some := list(islice(ahead, ROWS_AT_ONCE))) and _in_doubt(head + some, month_first):
            pass
    yield from head
    yield from records


def _until_damaged(records: Records) -> Records:
    with suppress(Refused):  # the reading proper reports it
        yield from records


def _in_doubt(records: Iterable[Record | BadRow], month_first: bool) -> bool:
    """Whether some dates could be read either way, and none shows which. Raises `Refused`."""
    ambiguous, contrary = False, []
    for record in records:
        if isinstance(record, Record) and (
            found := NUMERIC_DATE.search(str(record.cells.get("published"))[:100])
        ):
            day, month = map(int, found.groups()[:: -1 if month_first else 1])
            if month <= 12 < day:
                return False
            ambiguous |= day != month and max(day, month) <= 12
            if day <= 12 < month <= 31:
                contrary.append(record)
    # A lone slip, with nothing that it could put in the wrong month, is only a bad row.
    if contrary and (ambiguous or contrary[1:]):
        reason = (
            _("the dates, such as %(value).80s, are day first. Leave out --month-first")
            if month_first
            else _("the dates, such as %(value).80s, are month first. Use --month-first")
        )
        raise Refused(contrary[0].place, reason % {"value": contrary[0].cells["published"]})
    return ambiguous
