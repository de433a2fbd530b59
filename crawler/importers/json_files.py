"""JSON and JSON Lines, read one article at a time."""

import io
import json
import re
from collections.abc import Generator, Iterator
from typing import IO, Any

from django.utils.translation import gettext as _

from crawler.importers import json_shapes, streams
from crawler.importers.columns import field_named
from crawler.importers.json_shapes import Item
from crawler.importers.problems import BadRow, Refused
from crawler.importers.reading import Header, Reading, Record
from crawler.importers.streams import MAX_ROW, File

LINES_SUFFIXES = (".jsonl", ".ndjson")
LIST_KEYS = {"articles", "items", "data", "results", "rows", "records", "posts", "entries", "news"}
CHUNK = 1 << 16
MAX_KEYS = 1_000
KEYED_AFTER = 50  # an object that begins with so many articles is streamed, as a list is
# Between values, code fences and comments are passed over too.
GAP = re.compile(r"[\s,:\ufeff]*(?:(?:```\w*|//[^\r\n]*)[\s,:\ufeff]*)*")
FIRST_OBJECT = re.compile(r"\[\s*\{")
DECODER = json.JSONDecoder(strict=False)

Records = Iterator[Record | BadRow]


def begins(head: str) -> bool:
    return _without_gap(head).startswith(("[", "{"))


def records(file: File, stream: IO[str], head: str, reading: Reading) -> Records:
    first_line, *_rest = _without_gap(head).splitlines() or [""]
    if _is_lines(file, first_line.strip(), reading):
        return _line_records(file, stream, reading)
    return _Scanner(file, stream, reading).records()


def _without_gap(text: str) -> str:
    return text[gap.end() :] if (gap := GAP.match(text)) else text


def _is_lines(file: File, first_line: str, reading: Reading) -> bool:
    if first_line == "{" or first_line.startswith("["):
        return False
    return file.suffix in LINES_SUFFIXES or bool(_lone_article(first_line, reading))


def _lone_article(line: str, reading: Reading) -> Item | None:
    try:
        item = DECODER.decode(line)
    except (ValueError, RecursionError):
        return None
    if not json_shapes.is_plain(item, reading):
        return None
    return None if list in map(type, map(item.get, LIST_KEYS.intersection(item))) else item


def _line_records(file: File, stream: IO[str], reading: Reading) -> Records:
    """Reads JSON Lines. A bad line spoils no other."""
    for number, line in enumerate(streams.lines(stream), 1):
        place = f"{file.name}:{number}"
        if line is None:
            yield BadRow(place, streams.too_long())
        elif item := _lone_article(line, reading):
            yield json_shapes.record(place, item, reading)
        else:
            try:
                yield from _Scanner(file, io.StringIO(line), reading, number).records()
            except Refused:
                yield BadRow(place, _("it is not valid JSON"))


class _Scanner:
    """Steps through the outer brackets itself, and gives each value in them to `json`."""

    def __init__(self, file: File, stream: IO[str], reading: Reading, line: int = 1) -> None:
        self._file = file
        self._stream = stream
        self._reading = reading
        self._buffer = ""
        self._position = 0
        self._line = line

    def records(self) -> Records:
        while mark := self._peek():
            place = self._place()
            if mark == "[":
                yield from self._list()
            elif (item := (yield from self._object())) is not None:
                yield json_shapes.record(place, item, self._reading)

    def _list(self, header: Header = ()) -> Records:
        """Reads a list of objects, or of rows under a header, which may be the first row."""
        self._enter("[")
        while not self._leave("]"):
            place, item = self._place(), self._value()
            if not isinstance(item, list):
                yield json_shapes.record(place, item, self._reading)
            elif not header:
                header = tuple(map(str, item))
            elif len(item) > len(header):
                reason = _("it has %(found)d cells, and the header has %(expected)d")
                yield BadRow(place, reason % {"found": len(item), "expected": len(header)})
            else:
                yield self._reading.record(place, header, item + [""] * (len(header) - len(item)))

    def _object(
        self, name: str = "", depth: int = 0
    ) -> Generator[Record | BadRow, None, Item | None]:
        """Yields the articles that the object wraps. If there are none, it returns the object."""
        place, is_wrapper = self._place(), False
        item: Item = {}
        places = {}
        self._enter("{")
        while not self._leave("}"):
            key = str(self._value())
            mark, places[key] = self._peek(), self._place()
            if mark == "[" and self._holds_articles(key, tuple(item)):
                is_wrapper = True
                columns = item.get("columns")  # pandas' orient="split"
                yield from self._list(tuple(map(str, columns)) if type(columns) is list else ())
            elif mark == "{" and self._may_wrap(key, item, depth):
                item[key] = yield from self._object(key, depth + 1)
                is_wrapper |= item[key] is None
            elif len(item) < MAX_KEYS:
                item[key] = self._value()
            else:
                raise Refused(place, _("the articles must be in a list"))
            if len(item) == KEYED_AFTER and self._is_keyed(item):
                yield from self._keyed(item, places)
                yield from self._rest_keyed()
                return None
        if is_wrapper:
            return None
        if depth and name.lower() not in LIST_KEYS:
            return item
        if rows := json_shapes.by_columns(item, self._reading):
            for number, row in enumerate(rows, 1):
                yield json_shapes.record(f"{self._file.name}[{number}]", row, self._reading)
        elif self._is_keyed(item):
            yield from self._keyed(item, places)
        else:
            return item
        return None

    def _may_wrap(self, key: str, earlier: Item, depth: int) -> bool:
        """Whether the key may wrap articles, as "response" does in {"response": {"docs": []}}."""
        if depth >= json_shapes.MAX_DEPTH or field_named(key) or len(earlier) >= KEYED_AFTER:
            return False
        if key.lower() in LIST_KEYS:
            return True
        return not self._reading.names_text((*earlier, key)) and not self._next_is_article(0)

    def _is_keyed(self, item: Item) -> bool:
        articles = sum(json_shapes.is_article(value, self._reading) for value in item.values())
        return articles > len(item) / 2 and not json_shapes.is_plain(item, self._reading)

    def _keyed(self, item: Item, places: dict[str, str]) -> Records:
        for key, value in item.items():
            yield json_shapes.keyed_record(places[key], key, value, self._reading)

    def _rest_keyed(self) -> Records:
        while not self._leave("}"):
            key = str(self._value())
            yield json_shapes.keyed_record(self._place(), key, self._value(), self._reading)

    def _holds_articles(self, key: str, earlier_keys: Header) -> bool:
        if key.lower() in LIST_KEYS:
            return True
        first = FIRST_OBJECT.match(self._buffer, self._position)
        if not first or field_named(key) or self._reading.names_text(earlier_keys):
            return False
        return self._next_is_article(first.end() - 1 - self._position, nested=True)

    def _next_is_article(self, offset: int, *, nested: bool = False) -> bool:
        try:
            item, _end = self._decode(offset)
        except Refused:  # such as a wrapper too large to hold
            return False
        return (json_shapes.is_article if nested else json_shapes.is_plain)(item, self._reading)

    def _enter(self, bracket: str) -> None:
        if self._peek() != bracket:
            raise self._invalid()
        self._position += 1

    def _leave(self, bracket: str) -> bool:
        closes = self._peek() == bracket
        self._position += closes
        return closes

    def _peek(self) -> str:
        while True:
            self._read(CHUNK)  # so that a comment is not cut in two
            gap = GAP.match(self._buffer, self._position)
            assert gap
            self._advance(gap.end())
            if self._position < len(self._buffer) or not self._read(CHUNK):
                return self._buffer[self._position : self._position + 1]

    def _value(self) -> Any:
        self._peek()
        value, end = self._decode(0)
        self._advance(end)
        return value

    def _decode(self, offset: int) -> tuple[Any, int]:
        self._read(CHUNK)  # so that a number is not cut in two
        while True:
            try:
                return DECODER.raw_decode(self._buffer, self._position + offset)
            except (ValueError, RecursionError) as error:
                held = len(self._buffer) - self._position
                if held > MAX_ROW or not self._read(2 * held):
                    raise self._invalid() from error

    def _read(self, wanted: int) -> bool:
        """Top the buffer up if it holds fewer than `wanted` characters. True if it grew."""
        if len(self._buffer) - self._position >= wanted:
            return False
        if more := self._stream.read(wanted):
            self._buffer, self._position = self._buffer[self._position :] + more, 0
        return bool(more)

    def _advance(self, position: int) -> None:
        self._line += self._buffer.count("\n", self._position, position)
        self._position = position

    def _place(self) -> str:
        return f"{self._file.name}:{self._line}"

    def _invalid(self) -> Refused:
        reason = _("from here on it is not valid JSON, or one value is over %(limit)d characters")
        return Refused(self._place(), reason % {"limit": MAX_ROW})
