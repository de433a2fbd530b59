"""Writes a table of plain values as a file, a piece at a time. No cell can become a formula."""

import codecs
import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, is_dataclass, replace
from datetime import date, datetime
from itertools import chain, islice, repeat
from typing import Any

from common import clock

Chunks = Iterator[bytes]

ROWS_AT_ONCE = 200
# Text that already has the apostrophe gets one more, so that import can always take one off.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
SPLIT_ON_IMPORT = re.compile(r"[,|]")


class TooLargeError(ValueError):
    """Says that the format cannot hold the data whole."""


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]
    about: Sequence[str] = ()  # what was counted, a statement a line

    def with_about_column(self) -> "Table":
        """Adds the notes as a last column of the first row, for a format with no other place."""
        notes = chain([" | ".join(self.about)], repeat(None))
        rows = ((*row, note) for row, note in zip(self.rows, notes, strict=False))
        return replace(self, columns=[*self.columns, "about"], rows=rows)


Writer = Callable[[Table], Chunks]


def write_jsonl(table: Table) -> Chunks:
    encode = json.JSONEncoder(ensure_ascii=False, default=_in_json).encode
    for rows in _batches(table.rows):
        lines = "".join(encode(dict(zip(table.columns, row, strict=True))) + "\n" for row in rows)
        yield lines.encode()


def _in_json(value: Any) -> Any:
    """A record is whole here. In a cell it is only its `str`."""
    return vars(value) if is_dataclass(value) else flat(value)


def write_csv(table: Table) -> Chunks:
    # Excel takes a file for UTF-8 only when it begins with a byte order mark.
    start = codecs.BOM_UTF8
    for rows in _batches(chain([table.columns], table.rows)):
        text = io.StringIO()
        csv.writer(text).writerows([_defused(flat(value)) for value in row] for row in rows)
        yield start + text.getvalue().encode()
        start = b""


def flat(value: Any) -> Any:
    """Turns a value into what one cell holds."""
    if isinstance(value, datetime):
        value = value.astimezone(clock.VIETNAM)
    if isinstance(value, date):
        return value.isoformat()
    return _joined(value) if isinstance(value, list | tuple) else value


def _joined(items: Sequence[Any]) -> str:
    """Joins items with semicolons, or as JSON where those would not read back as the same list."""
    text = "; ".join(map(str, items))
    is_ambiguous = (
        text.startswith("[")
        or text.count(";") >= len(items) > 0
        or (len(items) == 1 and SPLIT_ON_IMPORT.search(text))
    )
    return json.dumps(list(items), ensure_ascii=False, default=str) if is_ambiguous else text


def _defused(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value


def _batches(rows: Iterable[Sequence[Any]]) -> Iterator[list[Sequence[Any]]]:
    waiting = iter(rows)
    while batch := list(islice(waiting, ROWS_AT_ONCE)):
        yield batch
