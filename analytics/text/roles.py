"""Reads the words next to a subject, which can say more of it than the tone of the whole text."""

import re
from collections.abc import Sequence
from typing import Literal

from analytics.text.highlights import Phrase, marked

Role = Literal["retreats", "helps", "is an exception"]

_MANNER = r"(?:(?:bất ngờ|đột ngột|chính thức|lại|vừa|đã|sẽ|sắp|xin|phải|tạm|tiếp tục|đồng loạt) )*"
# Papers report these in sober words, which a classifier of tone takes for neutral.
_RETREAT = (
    r"rút (?:khỏi|lui|đề xuất|hồ sơ|đăng ký|niêm yết)|bỏ cuộc|thua"
    r"|(?:hủy|huỷ|hoãn) (?:\S+ ){0,4}(?:chuyến|phóng|show|concert|niêm yết|dự án|ra mắt)"
    r"|(?:dừng|ngừng|ngưng) (?:hoạt động|sản xuất|kinh doanh|bán|bay|khai thác|dự án|cung cấp)"
    r"|cắt giảm (?:\S+ ){0,3}(?:nhân|việc làm|lao động|chuyến)|(?:báo )?lỗ(?! hổng| đen)"
    r"|triệu hồi(?! đại)|xin lỗi|từ chức|phá sản"
)
_HELP = r"hỗ trợ|ủng hộ|cứu trợ|quyên góp|trao|tặng|chung tay|tiếp sức"

_DEEDS: dict[Role, re.Pattern[str]] = {
    "retreats": re.compile(rf" {_MANNER}(?:{_RETREAT})\b"),
    "helps": re.compile(rf" {_MANNER}(?:{_HELP})\b"),
}
_CONCESSION = re.compile(r"\b(?:bất chấp|dù) [^,.;:]*")


def role(text: str, subject: Sequence[Phrase]) -> Role | None:
    """What the text says that the subject does, if the words beside it tell.

    >>> zenair = [[("zenair", True)]]
    >>> role("Zenair bất ngờ hủy 20 chuyến bay", zenair), role("Bão tan, Zenair tặng vé", zenair)
    ('retreats', 'helps')
    >>> role("Chứng khoán giảm dù cổ phiếu Zenair tăng", zenair)
    'is an exception'
    >>> role("Đối thủ của Zenair mở đường bay, hủy phí đổi vé", zenair)
    """
    text = text.lower()
    longest = max(map(len, subject), default=1)
    for deed, pattern in _DEEDS.items():
        for found in pattern.finditer(text):
            before = marked(" ".join(text[: found.start()].split()[-longest:]), subject)
            if before and before[-1][1]:
                return deed
    conceded = (hit for clause in _CONCESSION.findall(text) for _, hit in marked(clause, subject))
    return "is an exception" if any(conceded) else None
