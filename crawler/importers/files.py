"""Chooses the reader for a path."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path

from django.utils.translation import gettext as _

from crawler.importers.columns import fields_of
from crawler.importers.rows import BadRow, Record, Refused, Row, to_row


def read(path: str | Path, encoding: str = "utf-8") -> Iterator[Row | BadRow]:
    """Every row of a file, in order."""
    path = Path(path)
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding=encoding) as lines:
            for number, line in enumerate(lines, 1):
                if not line.strip():
                    continue
                place = f"{path}:{number}"
                try:
                    item = json.loads(line)
                    cells = dict(zip(fields_of(tuple(item.keys())), item.values(), strict=True))
                except (ValueError, AttributeError):
                    yield BadRow(place, _("it is not a JSON object"))
                else:
                    yield to_row(Record(place, cells), month_first=False)
    except (OSError, EOFError, UnicodeError) as error:
        raise Refused(f"{path}: {error}") from error
