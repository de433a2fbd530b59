"""When a row was published, from the cells that spreadsheets, databases and APIs write for it."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from common import clock
from crawler.importers.cells import plain, unless_blank
from crawler.importers.problems import BadCell, Remedy
from crawler.outlets import dates
from crawler.outlets.dates import Moment
from crawler.outlets.fields import is_plausible

EXCEL_EPOCH = clock.start_of(date(1899, 12, 30))
NUMBER = re.compile(r"\d{5,19}(?:[.,]\d+)?")
ISO = re.compile(r"\d{4}-\d\d-\d\d(?:T\d|$)")
DAY_FRACTION = re.compile(r"0[.,]\d+")
COMPACT = re.compile(r"((?:19|20)\d\d[01]\d[0-3]\d)([0-2]\d[0-5]\d(?:[0-5]\d)?)?")
# ISODate("…") from MongoDB, /Date(…)/ from .NET, and MongoDB's {"$date": …} in a CSV cell.
WRAPPED = re.compile(
    r"""(?:ISODate|new Date|Timestamp)\(["']?([^"']+)["'].*|/Date\((\d+)(?:[+-]\d{4})?\)/"""
    r"""|\{["']\$date["']: ?(?:\{["']\$numberLong["']: ?)?["']?([^"'}]+)["']?\}+"""
)
MOMENT_KEYS = ("$date", "$numberLong", "_seconds", "seconds", "date", "iso", "value")
HOUR = re.compile(
    r"(?<![\d:./+-])(?P<hour>\d\d?)"
    r"(?: ?(?:giờ|h|g)(?: ?(?P<minute>\d\d?)(?![\d/.-])(?: ?(?:phút|p|'))?)?|:(?P<after>\d\d)"
    r"|(?= ?[ap]m))(?: ?(?P<part>sáng|trưa|chiều|tối|đêm|am|pm))?(?![\w:])"
)
DOTTED_HOUR = re.compile(r"(\d\d?)\.(\d\d)")
HAS_ZONE = re.compile(r"(?:\dz|gmt|utc|ict|:\d\d(?:\.\d+)? ?[+-]\d\d)", re.IGNORECASE)


def published(day: object, hour: object, zone: object, month_first: bool) -> Moment | None:
    """The time of publication, from a date column, a time column, or the two together."""
    is_iso = hour is None and not zone and isinstance(day, str) and ISO.match(day)
    if is_iso and (moment := dates.parse(str(day))) and is_plausible(moment.time):
        return moment  # most rows, in few steps
    if isinstance(day, dict):
        zone = zone or day.get("timezone")
    day, hour = _unwrapped(day), _unwrapped(hour)
    if not unless_blank(plain(day)):
        day, hour = hour, None
        if not unless_blank(plain(day)) or (not is_date(day) and _at(date(2000, 1, 1), day)):
            return None
    moment = _moment(day, month_first)
    if moment and not moment.time_known and unless_blank(plain(hour)):
        moment = _at(moment.time.date(), hour) or _moment(hour, month_first)
        day = f"{plain(day)} {plain(hour)}"
    if moment is None:
        if _moment(day, not month_first):
            reason = _("the date “%(value).80s” has day and month swapped") % {"value": day}
            raise BadCell(reason, Remedy.DAY_FIRST if month_first else Remedy.MONTH_FIRST)
        raise BadCell(_("“%(value).80s” is not a date") % {"value": day})
    if not is_plausible(moment.time):
        raise BadCell(_("the date “%(value).80s” is in the future or before 1980") % {"value": day})
    if zone and moment.time_known and not _has_zone(plain(day)):
        return _in_zone(moment.time, unless_blank(plain(zone))) or moment
    return moment


def is_date(cell: object) -> bool:
    cell = _unwrapped(cell)
    return bool(_moment(cell, False) or _moment(cell, True))


def _unwrapped(cell: object) -> object:
    while True:
        if isinstance(cell, list) and len(cell) <= 1:
            cell = cell[0] if cell else None
        elif isinstance(cell, dict) and (keys := [key for key in MOMENT_KEYS if key in cell]):
            cell = cell[keys[0]]
        elif isinstance(cell, str) and (found := WRAPPED.fullmatch(cell)):
            return found[found.lastindex or 0]
        else:
            return cell


def _moment(cell: object, month_first: bool) -> Moment | None:
    if isinstance(cell, datetime) and cell.year < 9999:  # Excel's times are a little off the second
        return Moment(dates.in_vietnam(cell + timedelta(milliseconds=500)), True)
    value = plain(cell)
    if not NUMBER.fullmatch(value):
        written = value if ISO.match(value) else _with_clock(value)
        return dates.parse(written, month_first=month_first)
    if compact := COMPACT.fullmatch(value):
        return dates.parse("T".join(filter(None, compact.groups())))
    number = float(value.replace(",", "."))
    if number < 100_000:  # Excel counts days
        moment = EXCEL_EPOCH + timedelta(seconds=round(number * 86_400))
        return Moment(moment, not number.is_integer())
    while number >= 1e11:  # Unix time, in seconds or in thousandths, millionths or billionths
        number /= 1000
    return Moment(datetime.fromtimestamp(int(number), clock.VIETNAM), True)


def _at(day: date, hour: object) -> Moment | None:
    """That day at a time that has a cell of its own."""
    value = plain(hour)
    if isinstance(hour, datetime) and hour.year <= 1904:  # Excel's time of day, shown as a date
        value = str(hour.time())
    elif isinstance(hour, timedelta | time):
        value = str(hour)
    elif DAY_FRACTION.fullmatch(value):
        value = str(timedelta(seconds=round(float(value.replace(",", ".")) * 86_400)))
    elif dotted := DOTTED_HOUR.fullmatch(value):
        value = ":".join(dotted.groups())
    elif value.isdecimal() and len(value) <= 2:
        value += ":00"
    elif is_date(hour):
        return None
    moment = dates.parse(f"{day} {_with_clock(value)}")
    return moment if moment and moment.time_known else None


def _with_clock(text: str) -> str:
    """Writes "9h", "9 giờ 30" and "2h chiều" as a clock shows them."""

    def on_the_clock(found: re.Match[str]) -> str:
        hour, part = int(found["hour"]), found["part"]
        if part and hour <= 12:
            is_late = part in ("chiều", "tối", "pm") or (part == "đêm" and 6 < hour < 12)
            hour = hour % 12 + 12 * (is_late or (part == "trưa" and hour % 12 < 6))
        return f"{hour:02}:{int(found['minute'] or found['after'] or 0):02}"

    composed = unicodedata.normalize("NFC", text[:100])
    rewritten, count = HOUR.subn(on_the_clock, composed.lower(), count=1)
    return rewritten if count else composed


def _has_zone(text: str) -> bool:
    is_unix = NUMBER.fullmatch(text) and len(text.partition(".")[0]) > 8
    return bool(HAS_ZONE.search(text) or (is_unix and not COMPACT.fullmatch(text)))


def _in_zone(written: datetime, zone: str) -> Moment | None:
    """The same reading of the clock, in the zone that another cell names."""
    if not zone:
        return None
    if dates.ZONE.fullmatch(zone.lower()):
        return dates.parse(f"{written:%d/%m/%Y %H:%M:%S} {zone}")
    try:
        return Moment(dates.in_vietnam(written.replace(tzinfo=ZoneInfo(zone))), True)
    except (KeyError, ValueError, OSError) as error:
        raise BadCell(_("“%(value).80s” is not a time zone") % {"value": zone}) from error
