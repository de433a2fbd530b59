"""Dates as Vietnamese sites and spreadsheets write them. A time without a zone is Vietnam's."""

import re
from datetime import date, datetime, timedelta, timezone
from typing import NamedTuple

from common.clock import VIETNAM, start_of

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH_NAME = rf"(?P<month>{'|'.join(MONTHS)})[a-z]*\.?"
SPELLED_MONTHS = {"mười một": 11, "mười hai": 12, "một": 1, "hai": 2, "ba": 3, "tư": 4, "bốn": 4}
SPELLED_MONTHS |= {"năm": 5, "sáu": 6, "bảy": 7, "tám": 8, "chín": 9, "mười": 10}
SPELLED_MONTH = re.compile(rf"(?<=tháng )(?:{'|'.join(SPELLED_MONTHS)})\b")
YEAR = r"(?P<year>\d{4}|\d\d)(?![\d:])"
DATE_FORMS = [
    re.compile(r"(?<![\d/.:-])(?<!\dh)" + form)
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        r"(?P<first>\d\d?) ?[-/.] ?(?P<second>\d\d?) ?[-/.] ?" + YEAR,
        r"(?P<day>\d\d?) (?:tháng|thg|th) ?(?P<month>\d\d?),? (?:năm )?" + YEAR,
        r"(?:tháng|thg|th) ?(?P<month>\d\d?) (?P<day>\d\d?), (?P<year>\d{4})",
        r"(?P<day>\d\d?)(?:st|nd|rd|th)?[ -]" + MONTH_NAME + ",?[ -]" + YEAR,
        MONTH_NAME + r" (?P<day>\d\d?)(?:st|nd|rd|th)?,? " + YEAR,
    )
]
ISO = re.compile(r"(?:19|20)\d\d-?\d\d-?\d\d(?P<time>[T ]\d\d.*)?")
CLOCK = re.compile(
    r"(?<![\d+])(?P<hour>\d\d?)[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r" ?(?P<half>[ap]\.?m\b\.?|sa\b|ch\b)?"
)
ZONE = re.compile(
    r"(?:gmt|utc)? ?(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?(?!\d)"
    r"|\b(?P<name>gmt|utc?|z|ict|[ecmp][sd]t)\b"
)
ZONE_HOURS = {"ict": 7, "edt": -4, "est": -5, "cdt": -5, "cst": -6}
ZONE_HOURS |= {"mdt": -6, "mst": -7, "pdt": -7, "pst": -8}
WEEKDAY = re.compile(r"\b(?:thứ ?|t)[2-7]\b")
OFFSET, SAIGON_MEAN_TIME = timedelta(hours=7), timedelta(hours=7, minutes=7)


class Moment(NamedTuple):
    time: datetime
    time_known: bool


def parse(text: str, *, month_first: bool = False) -> Moment | None:
    """Read the date in a short text, day first unless told otherwise."""
    text = text.strip()
    try:
        if iso := ISO.fullmatch(text):
            try:
                return Moment(in_vietnam(datetime.fromisoformat(text)), bool(iso["time"]))
            except ValueError:
                pass
        return _parse_written(" ".join(text[:100].lower().split()), month_first)
    except (ValueError, OverflowError):
        return None


def in_vietnam(moment: datetime) -> datetime:
    offset = moment.utcoffset()
    # pytz, when misused, labels a clock time in Vietnam with Saigon's mean time of 1906 (+07:07).
    if offset is None or OFFSET <= offset <= SAIGON_MEAN_TIME:
        return moment.replace(tzinfo=VIETNAM, microsecond=0)
    return moment.astimezone(VIETNAM).replace(microsecond=0)


def _parse_written(text: str, month_first: bool) -> Moment | None:
    text = SPELLED_MONTH.sub(lambda name: str(SPELLED_MONTHS[name[0]]), text)
    found = next(filter(None, (form.search(text) for form in DATE_FORMS)), None)
    if not found:
        return None
    day = _day(found.groupdict(), month_first)
    rest = WEEKDAY.sub("", text[: found.start()] + " " + text[found.end() :])
    clock = CLOCK.search(rest)
    if not clock:
        return None if re.search(r"\d", ZONE.sub("", rest)) else Moment(start_of(day), False)
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"][0] in "pc" else 0)
    moment = start_of(day).replace(
        hour=hour,
        minute=int(clock["minute"]),
        second=int(clock["second"] or 0),
        tzinfo=_zone(rest[clock.end() :]),
    )
    return Moment(in_vietnam(moment), True)


def _day(parts: dict[str, str], month_first: bool) -> date:
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year < 69 else 1900
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        return date(year, first, second) if month_first else date(year, second, first)
    month = parts["month"]
    return date(year, int(month) if month.isdigit() else MONTHS.index(month) + 1, int(parts["day"]))


def _zone(text: str) -> timezone:
    found = ZONE.search(text)
    if not found:
        return VIETNAM
    if found["name"]:
        return timezone(timedelta(hours=ZONE_HOURS.get(found["name"], 0)))
    offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
    return timezone(-offset if found["sign"] == "-" else offset)
