"""One record of a user's file, as an article or as the reason why it is none."""

import json
import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from common import clock
from crawler.importers.columns import BODY_PARTS, NAMES, OUTLET_SECTION
from crawler.outlets import addresses, dates
from crawler.outlets.dates import Moment
from crawler.outlets.fields import MAX_LENGTHS, ArticleFields, is_plausible
from crawler.outlets.page import Page, paragraphs_of
from crawler.outlets.text import unescape

BLANKS = frozenset({"", "-", "n/a", "#n/a", "na", "nan", "nat", "null", "none", "\\n"})
NO_SECTION = ("uncategorised", "uncategorized")
NUMBER = re.compile(r"\d{5,13}(?:[.,]\d+)?")
COMPACT_DATE = re.compile(r"\d{8}")
EXCEL_EPOCH = clock.start_of(date(1899, 12, 30))
MARKUP = re.compile(r"</(?:p|div|a)>|<br ?/?>")
VISIBLE = re.compile(r"[^\s\x00-\x1f\ud800-\udfff]")
QUOTED = re.compile(r"'([^']*)'|\"([^\"]*)\"")


class Refused(Exception):
    """The file, or the rest of it, cannot be read. The message says why and what to do."""

    def __init__(self, place: str, reason: str) -> None:
        super().__init__(f"{place}: {reason}")
        self.place = place
        self.reason = reason


class Row(NamedTuple):
    place: str  # "news.csv:12"
    fields: ArticleFields
    source: str  # a host or an outlet's name, as the file gives it
    extra: dict[str, str]  # the other columns, by their names in lower case


class BadRow(NamedTuple):
    place: str
    reason: str

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


class Record(NamedTuple):
    place: str
    cells: dict[str, Any]  # by field, as `columns.fields_of` names them


class _Bad(Exception):
    pass


def to_row(record: Record, month_first: bool) -> Row | BadRow:
    cells = _with_whole_body(record.cells)
    # An export holds the stored text, in which "</p>" or an author called "Na" is meant.
    is_export = OUTLET_SECTION in cells
    try:
        texts = {name: _text(name, cells.get(name)) for name in MAX_LENGTHS}
        moment = _published(cells.get("published"), cells.get("time"), month_first)
        url, source = _address(texts["url"]), _unless_blank(_text("source", cells.get("source")))
        if url and addresses.is_home(url):  # as a key, it would make one article of many
            url, source = "", source or addresses.host_of(url)
        texts = texts if is_export else _tidied(texts)
        tags = cells.get("tags")
        fields = ArticleFields(
            url=url,
            title=texts["title"],
            description=texts["description"],
            body=texts["body"],
            author=texts["author"],
            section=texts["section"],
            tags=_tags(tags) if is_export or _unless_blank(plain(tags)) else (),
            published=moment.time if moment else None,
            time_known=bool(moment and moment.time_known),
        )
        if not any(map(VISIBLE.search, (fields.title, fields.description, fields.body))):
            raise _Bad(_("it has no title, lead or body"))
    except _Bad as bad:
        return BadRow(record.place, str(bad))
    others = (name for name in cells if name and name not in NAMES)
    extra = {name: _unless_blank(plain(cells[name])) for name in others}
    return Row(record.place, fields, source, extra)


def plain(cell: object) -> str:
    """A cell as the text that a spreadsheet shows for it."""
    if isinstance(cell, str):
        return cell.strip()
    if cell is None or cell != cell:  # NaN is how pandas writes an empty cell
        return ""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _text(name: str, cell: Any) -> str:
    if cell is None:
        return ""
    if isinstance(cell, dict):
        if not isinstance(cell.get("name"), str):
            raise _Bad(_("“%(field)s” is not text") % {"field": name})
        cell = cell["name"]
    elif isinstance(cell, list):
        if any(isinstance(part, list) for part in cell):
            raise _Bad(_("“%(field)s” is not text") % {"field": name})
        parts = [_text(name, part) for part in (cell[:1] if name == "section" else cell)]
        cell = ("; " if name == "author" else "\n").join(parts)
    # Windows' Vietnamese encoding and macOS's folder names keep accents apart from their letters.
    value = unicodedata.normalize("NFC", plain(cell))
    limit = MAX_LENGTHS.get(name)
    if limit and len(value) > limit:
        raise _Bad(
            _("“%(field)s” is longer than %(limit)d characters") % {"field": name, "limit": limit}
        )
    return value


def _with_whole_body(cells: dict[str, Any]) -> dict[str, Any]:
    if not cells.get(BODY_PARTS[0]):
        return cells
    body = "".join(str(cells.get(name) or "") for name in ("body", *BODY_PARTS))
    return {name: cell for name, cell in cells.items() if name not in BODY_PARTS} | {"body": body}


def _tidied(texts: dict[str, str]) -> dict[str, str]:
    section = _unless_blank(texts["section"])
    return {
        "title": unescape(texts["title"]),
        "description": _without_markup(texts["description"]),
        "body": _without_markup(texts["body"]),
        "author": _unless_blank(texts["author"]),
        "section": "" if section.lower() in NO_SECTION else section,
    }


def _without_markup(value: str) -> str:
    """Scrapers and feeds leave leads and bodies as HTML."""
    if MARKUP.search(value):
        value = "\n".join(paragraphs_of(Page(value.encode(errors="ignore")).root))
    return unescape(value)


def _unless_blank(value: str) -> str:
    return "" if value.lower() in BLANKS else value


def _address(value: str) -> str:
    if addresses.host_of(value):
        return value
    if not _unless_blank(value):
        return ""
    completed = "https://" + value.removeprefix("//")
    if not addresses.HOST.fullmatch(addresses.host_of(completed)):
        raise _Bad(_("“%(value).80s” is not an http or https address") % {"value": value})
    return completed


def _tags(cell: object) -> tuple[str, ...]:
    if isinstance(cell, list):
        return tuple(_text("tags", tag) for tag in cell)
    value = _text("tags", cell)
    if not value:
        return ()
    if value[0] + value[-1] == "[]":  # a list, as an export or pandas writes it into a cell
        with suppress(ValueError, RecursionError):
            return _tags(json.loads(value))
        return tuple(single or double for single, double in QUOTED.findall(value))
    separator = next((mark for mark in ";|\n" if mark in value), ",")
    return tuple(tag.strip() for tag in value.split(separator))


def _published(day: object, hour: object, month_first: bool) -> Moment | None:
    """From a date column, a time column, or the two together."""
    if not _unless_blank(plain(day)):
        day, hour = hour, None
        if not _unless_blank(plain(day)) or isinstance(day, time):
            return None
    moment = _moment(day, month_first)
    if moment and not moment.time_known and _unless_blank(plain(hour)):
        together = dates.parse(f"{moment.time.date()} {plain(hour)}")
        moment = _moment(hour, month_first) or together
        day = f"{plain(day)} {plain(hour)}"
    if moment is None:
        if _moment(day, not month_first):
            raise _Bad(
                _("the date “%(value).80s” has day and month swapped; see --month-first")
                % {"value": day}
            )
        raise _Bad(_("“%(value).80s” is not a date") % {"value": day})
    if not is_plausible(moment.time):
        raise _Bad(_("the date “%(value).80s” is in the future or before 1980") % {"value": day})
    return moment


def _moment(cell: object, month_first: bool) -> Moment | None:
    if isinstance(cell, datetime) and cell.year < 9999:  # Excel's times are a little off the second
        return Moment(dates.in_vietnam(cell + timedelta(milliseconds=500)), True)
    value = unicodedata.normalize("NFC", plain(cell))
    if not NUMBER.fullmatch(value) or COMPACT_DATE.fullmatch(value):
        return dates.parse(value, month_first=month_first)
    number = float(value.replace(",", "."))
    if number < 100_000:  # Excel counts days; anything larger is Unix seconds or milliseconds
        moment = EXCEL_EPOCH + timedelta(seconds=round(number * 86_400))
        return Moment(moment, not number.is_integer())
    seconds = number if number < 1e11 else number / 1000
    return Moment(datetime.fromtimestamp(int(seconds), clock.VIETNAM), True)
