"""CSV and TSV, with any usual separator."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import IO

from django.utils.translation import gettext as _

from crawler.importers import streams, tables
from crawler.importers.problems import BadRow
from crawler.importers.reading import Reading, Record
from crawler.importers.streams import MAX_ROW, File

SEPARATORS = ",;\t|"
NO_SEPARATOR = "\x1f"  # in a file of one column, commas belong to the text
# An export puts an apostrophe before these, so that no spreadsheet takes the cell for a formula.
DEFUSED = re.compile(r"'+[=+\-@]")


def records(file: File, stream: IO[str], head: str, reading: Reading) -> Iterator[Record | BadRow]:
    csv.field_size_limit(MAX_ROW)
    candidates = [
        (number, separator, next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
        for number, line in enumerate(islice(io.StringIO(head, newline=""), tables.HEADER_ROWS), 1)
        for separator in SEPARATORS
    ]
    number, separator, header = max(
        candidates, key=lambda c: (score := tables.header_score(c[2], reading), score and len(c[2]))
    )
    if not tables.header_score(header, reading):
        raise tables.no_header(file.name, [cells for *_where, cells in candidates], reading)
    lines = islice(enumerate(streams.lines(stream), 1), number, None)
    separator = separator if len(header) > 1 else NO_SEPARATOR
    rows = _rows(file, _Lines(lines), separator, len(header))
    return tables.records(file.name, header, rows, reading)


class _Lines:
    """Feeds the CSV reader, and takes back the lines that a stray quotation mark swallowed."""

    def __init__(self, lines: Iterator[tuple[int, str | None]]) -> None:
        self._lines = lines
        self._returned: deque[tuple[int, str | None]] = deque()
        self.taken: list[tuple[int, str | None]] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        self.taken.append(self._returned.popleft() if self._returned else next(self._lines))
        if (line := self.taken[-1][1]) is None:
            raise csv.Error
        return line

    def keep_only_first(self) -> None:
        self._returned.extendleft(reversed(self.taken[1:]))


def _rows(
    file: File, lines: _Lines, separator: str, width: int
) -> Iterator[tuple[int, list[str]] | BadRow]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        lines.taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            lines.keep_only_first()
            number, line = lines.taken[0]
            if line is None:
                yield BadRow(f"{file.name}:{number}", streams.too_long())
                continue
            # Tab-separated files often have no quoting, so a headline may begin with a quotation.
            cells = line.rstrip("\r\n").split(separator)
            if len(cells) != width or (line.count('"') % 2 and separator != "\t"):
                yield BadRow(f"{file.name}:{number}", _("its quotation marks do not pair up"))
                continue
        if cells != [streams.CODE_FENCE]:
            yield lines.taken[0][0], [cell[1:] if DEFUSED.match(cell) else cell for cell in cells]
