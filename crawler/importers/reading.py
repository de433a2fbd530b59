"""How the user wants files read, and what was made of their columns."""

import codecs
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from common.text import storable
from crawler.importers import columns, times
from crawler.importers.cells import plain, unless_blank
from crawler.importers.problems import Refused

MAX_LISTED = 500  # columns; JSON may have new keys in every row
EXAMPLE_LENGTH = 80
EITHER = "publication"  # some scrapers mean the date by it, and others the outlet

Header = tuple[str, ...]


class Record(NamedTuple):
    place: str
    cells: dict[str, Any]  # by field
    others: dict[str, Any]  # the remaining columns, by their names in lower case


@dataclass
class Column:
    name: str
    example: str = ""  # its first value
    fields: set[str] = field(default_factory=set)

    @property
    def is_lost(self) -> bool:
        """Whether the column has values, and no field is read from it."""
        return bool(self.example) and not self.fields and self.name not in columns.EXPORT_COLUMNS


@dataclass
class Layout:
    """Where the fields are under one header."""

    positions: columns.Positions
    others: dict[str, int]
    texts: list[str]  # the columns of the title, lead and body
    in_utc: bool  # the name of the date's column says so
    unseen: set[int]  # the columns that have had no value yet


class Reading:
    def __init__(
        self,
        encoding: str = "utf-8",
        *,
        month_first: bool = False,
        chosen: Mapping[str, str] | None = None,
    ) -> None:
        self.encoding = _codec(encoding)
        self.month_first = month_first
        self.chosen = chosen or {}  # see `columns.positions_of`
        self.columns: dict[str, Column] = {}
        self.passed_over: dict[str, str] = {}  # sheets and files, each with the reason
        self.doubtful_date = ""  # one such as 03/04/2025, if no other shows the order
        self._layout = lru_cache(maxsize=256)(self._lay_out)

    def text_columns(self, header: Header) -> list[str]:
        return self._layout(header).texts

    def names_text(self, header: Header) -> bool:
        return bool(self.text_columns(header))

    def record(self, place: str, header: Header, values: Sequence[Any]) -> Record:
        """Sorts a row's values into fields. `values` has at least one for each header name."""
        layout = self._layout(header)
        if EITHER in header and times.is_date(values[header.index(EITHER)]):
            layout = self._layout(header, dated=True)
        if layout.unseen:
            self._note_examples(header, layout, values)
        cells = {
            name: values[at[0]] if len(at) == 1 else [values[n] for n in at]
            for name, at in layout.positions.items()
        }
        if layout.in_utc:
            cells["zone"] = "UTC"
        return Record(place, cells, {name: values[n] for name, n in layout.others.items()})

    def note_columns(self, header: Header) -> None:
        for name in header[: MAX_LISTED - len(self.columns)]:
            self.columns.setdefault(name, Column(storable(name)))

    def missing(self) -> list[str]:
        """The chosen columns that no file has had so far."""
        seen = set(map(columns.name_key, self.columns))
        return [n for n in self.chosen.values() if n and columns.name_key(n) not in seen]

    def _lay_out(self, header: Header, dated: bool = False) -> Layout:
        meant = header
        if dated and EITHER not in self.chosen.values():
            meant = tuple("publication date" if name == EITHER else name for name in header)
        positions = columns.positions_of(meant, self.chosen)
        used = {n for at in positions.values() for n in at}
        others = {name.strip().lower(): n for n, name in enumerate(header) if n not in used}
        words = {
            word for n in positions.get("published", ()) for word in columns.words_of(header[n])
        }
        texts = [header[at[0]] for name, at in positions.items() if name in columns.TEXT_FIELDS]
        return Layout(
            positions, others, texts, bool(words & {"utc", "gmt"}), set(range(len(header)))
        )

    def _note_examples(self, header: Header, layout: Layout, values: Sequence[Any]) -> None:
        if len(layout.unseen) == len(header):
            self.note_columns(header)
        for n in [n for n in layout.unseen if values[n] and unless_blank(plain(values[n]))]:
            layout.unseen.remove(n)
            if column := self.columns.get(header[n]):
                column.example = column.example or storable(plain(values[n])[:EXAMPLE_LENGTH])
                column.fields |= {name for name, at in layout.positions.items() if n in at}


def _codec(encoding: str) -> str:
    try:
        b" ".decode(encoding, "ignore")
    except (LookupError, ValueError) as error:
        raise Refused(encoding, _("there is no such encoding")) from error
    return codecs.lookup(encoding).name
