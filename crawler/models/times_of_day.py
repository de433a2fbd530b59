"""Times of day as people write them: "6:00, 12h30; 6 giờ tối"."""

import re
import unicodedata
from datetime import time

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

# The hours that each part of the day can mean. The night's run on past midnight.
PARTS_OF_DAY = {
    "sáng": range(12),
    "trưa": range(10, 15),
    "chiều": range(12, 20),
    "tối": range(17, 25),
    "đêm": range(21, 29),
    "am": range(12),
    "pm": range(12, 24),
}
TIME_OR_WORD = re.compile(
    r"(?P<hour>[01]?\d|2[0-4])"
    r"(?:(?:[:.hg]| ?giờ ?)(?P<minute>[0-5]\d)(?:p| phút)?|[hg]| ?giờ)?"
    rf"(?: ?(?P<part>{'|'.join(PARTS_OF_DAY)}))?(?![^,;\s])"
    r"|[^,;\s]+"
)


def parse_times(text: str) -> list[time]:
    plain = " ".join(unicodedata.normalize("NFC", text).lower().split())
    return sorted({_time(match) for match in TIME_OR_WORD.finditer(plain)})


def _time(match: re.Match[str]) -> time:
    hours = [int(match["hour"])] if match["hour"] else []
    if match["part"]:
        hours = [hour for hour in PARTS_OF_DAY[match["part"]] if hours[0] in _written(hour)]
    if not hours:
        raise ValidationError(
            _("“%(word)s” is not a time of day. Write, for example: 06:00, 12:30, 18:00."),
            params={"word": match[0]},
        )
    return time(hours[0] % 24, int(match["minute"] or 0))


def _written(hour: int) -> tuple[int, int]:
    """The hour on a 24-hour clock, and on a 12-hour one."""
    return hour % 24, hour % 12 or 12
