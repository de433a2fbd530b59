"""JSON Lines, and JSON: a list of articles, bare or under a key, read one article at a time."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from django.utils.translation import gettext as _

from crawler.importers import streams
from crawler.importers.columns import fields_of, names_text
from crawler.importers.rows import BadRow, Record, Refused
from crawler.importers.streams import MAX_ROW, File

LINES_SUFFIXES = (".jsonl", ".ndjson")
LIST_KEYS = ("articles", "items", "data", "results", "rows", "records", "posts", "entries", "news")
CHUNK = 1 << 16
GAP = re.compile(r"[\s,:]*")
FIRST_OBJECT = re.compile(r"\[\s*\{")
DECODER = json.JSONDecoder(strict=False)


def records(file: File, stream: IO[str], head: str) -> Iterator[Record | BadRow]:
    if _is_lines(file, head.lstrip().splitlines()[0].strip()):
        return _line_records(file, stream)
    return _Scanner(file, stream).records()


def _is_lines(file: File, first_line: str) -> bool:
    if first_line == "{" or first_line.startswith("["):
        return False
    if file.suffix in LINES_SUFFIXES:
        return True
    try:
        item = DECODER.decode(first_line)
    except (ValueError, RecursionError):
        return False
    return isinstance(item, dict) and names_text(tuple(item)) and item.keys().isdisjoint(LIST_KEYS)


def _line_records(file: File, stream: IO[str]) -> Iterator[Record | BadRow]:
    for number, line in enumerate(streams.lines(stream), 1):
        place = f"{file.name}:{number}"
        if line is None:
            yield BadRow(place, streams.too_long())
        elif line := line.strip("\ufeff\t\r\n ,"):  # files joined with `cat` keep their marks
            try:
                yield _record(place, DECODER.decode(line))
            except (ValueError, RecursionError):
                yield BadRow(place, _("it is not valid JSON"))


def _record(place: str, item: object) -> Record | BadRow:
    if not isinstance(item, dict):
        return BadRow(place, _("it is not a JSON object"))
    return Record(place, dict(zip(fields_of(tuple(item)), item.values(), strict=True)))


class _Scanner:
    """Steps through the outer brackets itself, and gives each value in them to `json`."""

    def __init__(self, file: File, stream: IO[str]) -> None:
        self._file = file
        self._stream = stream
        self._buffer = ""
        self._position = 0
        self._line = 1

    def records(self) -> Iterator[Record | BadRow]:
        while mark := self._peek():
            yield from self._list() if mark == "[" else self._object()

    def _list(self) -> Iterator[Record | BadRow]:
        self._enter("[")
        while not self._leave("]"):
            yield _record(self._place(), self._value())

    def _object(self) -> Iterator[Record | BadRow]:
        """One article, or a wrapper around a list of them."""
        place, is_wrapper = self._place(), False
        item: dict[str, Any] = {}
        self._enter("{")
        while not self._leave("}"):
            key = str(self._value())
            if self._peek() == "[" and self._holds_articles(key, tuple(item)):
                is_wrapper = True
                yield from self._list()
            elif len(item) < 1_000:
                item[key] = self._value()
            else:
                raise Refused(place, _("the articles must be in a list"))
        if not is_wrapper:
            yield _record(place, item)

    def _holds_articles(self, key: str, earlier_keys: tuple[str, ...]) -> bool:
        if key.lower() in LIST_KEYS:
            return True
        if names_text(earlier_keys) or not FIRST_OBJECT.match(self._buffer, self._position):
            return False
        self._read(MAX_ROW)
        try:
            first, _end = DECODER.raw_decode(self._buffer, self._buffer.index("{", self._position))
        except (ValueError, RecursionError):
            return False
        return names_text(tuple(first))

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
            gap = GAP.match(self._buffer, self._position)
            assert gap
            self._advance(gap.end())
            if self._position < len(self._buffer) or not self._read(CHUNK):
                return self._buffer[self._position : self._position + 1]

    def _value(self) -> Any:
        self._peek()
        self._read(CHUNK)  # so that a number is not cut in two
        while True:
            try:
                value, end = DECODER.raw_decode(self._buffer, self._position)
            except (ValueError, RecursionError) as error:
                held = len(self._buffer) - self._position
                if held > MAX_ROW or not self._read(2 * held):
                    raise self._invalid() from error
            else:
                self._advance(end)
                return value

    def _read(self, wanted: int) -> bool:
        """Top the buffer up if it holds fewer than `wanted` characters. True if it grew."""
        if len(self._buffer) - self._position >= wanted:
            return False
        more = self._stream.read(wanted)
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
