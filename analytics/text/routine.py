"""Tells digests of several events, and daily templates, from reports of one event.

Some titles show it by themselves. Others only begin with a formula, and are templates once their
outlet is seen to repeat it day after day.
"""

import re
from enum import IntEnum
from typing import NamedTuple

from analytics.text.spelling import normalise


class Kind(IntEnum):
    NEWS = 0
    DIGEST = 1
    TEMPLATE = 2


class Formula(NamedTuple):
    """How a title begins, if that could be a daily formula. Otherwise both are empty."""

    opening: str
    stamp: str  # the date or serial number in it, which must change for it to be a template


# A label shorter than this is more often a subject ("Bão số 10:") than the name of a column.
COLUMN_SYLLABLES = 4
OPENING_SYLLABLES = 8
ITEM_SYLLABLES = 4

DATE = r"(?<![\d.,/-])(?:[0-2]?\d|3[01])(?:[./-]| tháng )(?:0?[1-9]|1[0-2])(?:[./-]\d{4})?(?![\d%])"
STAMP = re.compile(rf"{DATE}|(?<=ngày )\d[\d.]*")
DAILY = rf"(?:hôm nay|ngày mai|sáng nay|chiều nay|tối nay|mới nhất|{DATE})"
NOT_EVERY_DAY = re.compile(r"\b(?:sáng|trưa|chiều|tối|đêm|hôm nay|ngày|mới nhất)\b")

DIGEST_NAMES = re.compile(
    r"^(?:điểm (?:tin|báo)|tin (?:vắn|tổng hợp)|xem nhanh"
    r"|(?:toàn cảnh|thời sự) \d+h"
    rf"|tin(?: tức)? (?:[^\W\d]+ ){{0,3}}(?:nổi bật|trong (?:ngày|tuần)|24h)"
    rf"|tin tức (?:[^\W\d]+ ){{0,8}}{DATE})"
)
BULLETIN = re.compile(r"^bản tin [^:]*[\d:]")  # on one subject, unless it lists several
DRAW = r"\b(?:xổ số miền|vé số vietlott)"  # who won it is told every day
TEMPLATE_SIGNS = re.compile(
    "|".join(
        [
            rf"^(?:trực tiếp )?kết quả xổ số|^xổ số [^:]*{DAILY}|^(?:kq)?xs[a-z]{{0,4}}\b",
            rf"\btrúng\b.{{0,80}}{DRAW}|{DRAW}.{{0,80}}\btrúng\b",
            rf"^(?:giá|tỷ giá|tỉ giá|lãi suất) [^:,]{{0,30}}(?:hôm nay|(?:ngày|sáng|chiều) {DATE})",
            rf"^(?:dự báo )?thời tiết [^:,]{{0,30}}{DAILY}|^dự báo thời tiết",
            r"^lịch (?:thi đấu|trực tiếp|phát sóng|(?:cúp|cắt) (?:điện|nước))",
            r"^bảng xếp hạng [^:]*mới nhất",
            r"^tử vi\b|\bcon giáp\b|\b(?:cung|chòm sao) hoàng đạo\b|^lịch (?:âm|vạn niên)",
        ]
    )
)


def kind_of(title: str) -> Kind:
    """Whether the title by itself shows a digest, a daily template, or news."""
    text = normalise(title).lower()
    if TEMPLATE_SIGNS.search(text):
        return Kind.TEMPLATE
    if DIGEST_NAMES.search(text) or _lists_events(text):
        return Kind.DIGEST
    return Kind.TEMPLATE if BULLETIN.search(text) else Kind.NEWS


def formula_of(title: str) -> Formula:
    text = normalise(title)
    label, colon, _ = text.partition(": ")
    if stamp := STAMP.search(label.lower()):
        before = label.lower()[: stamp.start()]
        words = NOT_EVERY_DAY.sub("", before).split()
        if 2 <= len(words) <= OPENING_SYLLABLES:
            return Formula(" ".join(words), stamp.group())
    words = label.split()
    # A label with a name in it is a speaker, a place or an event.
    is_plain = all(word.isalpha() and word.islower() for word in words[1:])
    is_case = label.startswith("Vụ ")  # "Vụ cháy kho gạo:" heads each report of one case
    if colon and is_plain and not is_case and COLUMN_SYLLABLES <= len(words) <= OPENING_SYLLABLES:
        return Formula(label.lower(), "")
    return Formula("", "")


def _lists_events(text: str) -> bool:
    """Whether it is like "Label 4-5: one headline; another" or "One headline | another"."""
    label, _, rest = text.partition(": ")
    items = text.split(" | ")
    if len(items) == 1 and re.search(rf"{DATE}|\dh\b", label):
        items = rest.split("; ")
    return sum(len(item.split()) >= ITEM_SYLLABLES for item in items) >= 2
