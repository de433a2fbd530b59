"""Dates and numbers as a paper prints them, in the reader's language."""

from datetime import date, datetime

from django.utils import dateformat, numberformat
from django.utils.translation import get_language, ngettext

from crawler import clock

ENGLISH = {"short": "j M", "day": "j M Y", "long": "l j F Y", "decimal": ".", "thousands": ","}
VIETNAMESE = {"short": "j/n", "day": "j/n/Y", "long": "l, j/n/Y", "decimal": ",", "thousands": "."}


def _style() -> dict[str, str]:
    return VIETNAMESE if get_language() == "vi" else ENGLISH


def day(value: date, form: str = "day") -> str:
    """`form` is "short" (no year), "day" or "long" (with the weekday)."""
    if isinstance(value, datetime):
        value = clock.day_of(value)
    return dateformat.format(value, _style()[form])


def moment(value: datetime, form: str = "day") -> str:
    return f"{value.astimezone(clock.VIETNAM):%H:%M}, {day(value, form)}"


def period(first: date, last: date) -> str:
    if first == last:
        return day(first)
    if (first.year, first.month) == (last.year, last.month):
        return f"{first.day}–{day(last)}"
    return f"{day(first, 'short' if first.year == last.year else 'day')} – {day(last)}"


def number(value: float, decimals: int = 0) -> str:
    style = _style()
    return numberformat.format(
        f"{value:.{decimals}f}",
        style["decimal"],
        grouping=3,
        thousand_sep=style["thousands"],
        force_grouping=True,
    )


def share(part: float, whole: float) -> str:
    percent = 100 * part / whole if whole else 0
    if 0 < percent < 0.01:
        return f"<{number(0.01, 2)}%"
    return number(percent, 2 if 0 < percent < 0.1 else 1 if 0 < percent < 10 else 0) + "%"


def rough(value: float) -> str:
    """An estimate: a decimal only while it is small."""
    return number(value, 1 if value < 9.95 else 0)


def article_count(count: int) -> str:
    return ngettext("%(count)s article", "%(count)s articles", count) % {"count": number(count)}


def excerpt(text: str, length: int) -> str:
    """Cut between words."""
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0].rstrip(",.;:") + "…"
