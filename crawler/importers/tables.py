"""What CSV files and spreadsheets share: finding the header, and the rows under it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext as _

from crawler.importers.columns import NAMES, fields_of, names_text
from crawler.importers.rows import BadRow, Record, Refused, plain

HEADER_ROWS = 30  # the header may come after title rows, but within these
TOTAL = re.compile(r"(?:(?:grand )?total|tổng(?: cộng| số)?|cộng)?\W*\d*", re.IGNORECASE)

Cells = Sequence[object]


def header_score(cells: Cells) -> int:
    """How many fields the row names; 0 if none of them holds text."""
    names = tuple(plain(cell)[:100] for cell in cells)
    return len(NAMES.keys() & fields_of(names)) if names_text(names) else 0


def no_header(name: str) -> Refused:
    reason = _(
        "none of the first %(rows)d rows names a column of text, such as title, body, text, "
        "tiêu đề or nội dung"
    )
    return Refused(name, reason % {"rows": HEADER_ROWS})


def records(
    name: str, header: Cells, rows: Iterable[tuple[int, Cells] | BadRow]
) -> Iterator[Record | BadRow]:
    names = tuple(map(plain, header))
    fields = fields_of(names)
    for row in rows:
        if isinstance(row, BadRow):
            yield row
            continue
        number, cells = row
        texts = tuple(map(plain, cells))
        filled = list(filter(None, texts))
        if not filled or texts == names:
            continue
        place = f"{name}:{number}"
        if any(texts[len(names) :]) or (len(cells) == 1 and len(names) > 2):
            reason = _("it has %(found)d cells, and the header has %(expected)d")
            yield BadRow(place, reason % {"found": len(cells), "expected": len(names)})
        elif filled[0][0].isalpha() and all(map(TOTAL.fullmatch, filled)):
            yield BadRow(place, _("it is a total, not an article"))
        else:
            yield Record(place, dict(zip(fields, cells, strict=False)))
