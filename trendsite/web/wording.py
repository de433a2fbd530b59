"""Writes dates and numbers as a paper prints them, in the reader's language."""

from datetime import date, datetime
from functools import lru_cache

from django.utils import dateformat
from django.utils.translation import get_language, gettext_lazy, ngettext
from django.utils.translation import gettext as _

from common import clock

ENGLISH = {"short": "j M", "day": "j M Y", "long": "l j F Y"}
VIETNAMESE = {"short": "j/n", "day": "j/n/Y", "long": "l, j/n/Y"}
SWAPPED_MARKS = str.maketrans(",.", ".,")
TONE_LABELS = {
    "bad": gettext_lazy("Bad news"),
    "neutral": gettext_lazy("Neutral"),
    "good": gettext_lazy("Good news"),
}


def day(value: date, form: str = "day") -> str:
    """Writes a date. `form` is "short" (no year), "day" or "long" (with the weekday)."""
    if isinstance(value, datetime):
        value = clock.day_of(value)
    return _written(value, form, get_language())


@lru_cache(maxsize=10_000)  # a list names the same few days hundreds of times
def _written(value: date, form: str, language: str) -> str:
    return dateformat.format(value, (VIETNAMESE if language == "vi" else ENGLISH)[form])


def moment(value: datetime, form: str = "day") -> str:
    return f"{value.astimezone(clock.VIETNAM):%H:%M}, {day(value, form)}"


def month(value: date) -> str:
    if get_language() == "vi":
        return f"tháng {value.month}/{value.year}"
    return dateformat.format(value, "F Y")


def period(first: date, last: date) -> str:
    if first == last:
        return day(first)
    if (first.year, first.month) == (last.year, last.month):
        return f"{first.day}–{day(last)}"
    return f"{day(first, 'short' if first.year == last.year else 'day')} – {day(last)}"


def number(value: float, decimals: int = 0) -> str:
    english = f"{value:,.{decimals}f}"
    return english.translate(SWAPPED_MARKS) if get_language() == "vi" else english


def share(part: float, whole: float) -> str:
    """Writes a percentage to three digits, so that 0.165% and 0.134% can be told apart."""
    if not whole:
        return "–"
    percent = 100 * part / whole
    if 0 < percent < 0.001:
        return f"<{number(0.001, 3)}%"
    if 99.9 < percent < 100:
        return f">{number(99.9, 1)}%"
    decimals = f"{float(f'{percent:.3g}'):.3f}".rstrip("0").partition(".")[2]
    return number(percent, len(decimals)) + "%"


def rough(value: float) -> str:
    """Writes an estimate, with a decimal only while it is small."""
    return number(value, 1 if value < 9.95 else 0)


def article_count(count: int) -> str:
    return ngettext("%(count)s article", "%(count)s articles", count) % {"count": number(count)}


def out_of(count: int, total: int) -> str:
    values = {"count": number(count), "total": number(total), "share": share(count, total)}
    return _("%(count)s of %(total)s articles (%(share)s)") % values


def excerpt(text: str, length: int) -> str:
    """Shortens a text, cutting between words."""
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0].rstrip(",.;:") + "…"


def name_saved(is_shown: bool) -> str:
    if is_shown:
        return _("The name is saved.")
    return _("The name is kept, but is not shown while a blocking rule touches it.")
