"""What a keyword says of the kind of news that holds it."""

import re
from enum import IntFlag
from functools import lru_cache

from analytics.text.names import is_person


class Sense(IntFlag):
    RECURRING = 1  # a league, a holiday or a season comes round by itself, and is no event
    PAIR = 2  # two keywords that count as one
    OFFICE = 4  # its holder is in the news every day
    PERSON = 8  # with a Vietnamese name
    SQUAD = 16  # one of a country's several teams


_LEAGUES = (
    "v-league|ngoại hạng anh|premier league|la liga|serie a|bundesliga|ligue 1|mls"
    "|champions league|europa league|pro league|cúp fa|cup fa|cúp c[12]|liên đoàn anh"
)
_HOLIDAYS = (
    "tết|nguyên đán|giao thừa|năm mới|táo quân|ông táo|thần tài|rằm|giỗ tổ|trung thu|vu lan"
    "|giáng sinh|noel|halloween|valentine|black friday|nghỉ lễ|kỳ nghỉ|pháo hoa|countdown"
)
_SEASONS = "nắng nóng|không khí lạnh|rét|se lạnh|triều cường|giá vàng|vàng miếng"
_PATTERNS = {
    Sense.RECURRING: re.compile(rf"\b(?:(?:{_LEAGUES})$|(?:{_HOLIDAYS}|{_SEASONS})\b)"),
    Sense.OFFICE: re.compile(
        r"^(?:(?:tổng |ban )?bí thư|bộ chính trị|thủ tướng|chủ tịch(?: nước| quốc hội)?)$"
    ),
    Sense.SQUAD: re.compile(r"^(?:u\d\d|futsal)$"),
}


@lru_cache(maxsize=50_000)  # each poll asks about the same keywords
def sense_of(keyword: str) -> int:
    """Its flags of `Sense`.

    >>> sense_of("Tết Nguyên đán") == Sense.RECURRING, sense_of("Lê Văn An") == Sense.PERSON
    (True, True)
    """
    lower, words = keyword.lower(), keyword.split()
    found = sum(sense for sense, pattern in _PATTERNS.items() if pattern.search(lower))
    return found + Sense.PERSON * (len(words) > 1 and keyword[0].isupper() and is_person(words))
