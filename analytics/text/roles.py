"""Reads the words next to a subject, which can say more of it than the tone of the whole text."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Literal

from analytics.text.highlights import Phrase, marked
from analytics.text.keyword_keys import keyword_key
from analytics.text.places import PLACES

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

# What is said or done about another's trouble.
_RESPONSE = (
    r"cảnh báo(?! lỗ)|khuyến cáo|lên án|chỉ trích|tố|cáo buộc|chia buồn|cảm ơn|khen|chỉ đạo|giúp"
    r"|(?:đe )?(?:dọa|doạ) (?:áp|đánh thuế|tấn công|không kích|trừng phạt|đáp trả)"
    r"|bắt(?! đầu| buộc| tay| khách)|khởi tố|triệt phá|điều tra|truy nã|xử phạt|phối hợp"
)
_RESPONDS = re.compile(rf"\)? {_MANNER}(?:{_RESPONSE}|bị (?:mạo danh|giả danh|giả mạo))\b")
# What an authority says or orders. From a firm, the same words may own up to its own trouble.
_ACT = (
    r"nói|tuyên bố|xác nhận|khẳng định|nhận định|thông tin|thông báo|công bố|lên tiếng|kêu gọi"
    r"|yêu cầu|đề nghị|muốn|ra (?:lệnh|quyết định|tối hậu thư)|ban hành|ký|vào cuộc|kiểm tra"
    r"|thu hồi|đình chỉ|cấm|phạt|áp|(?:đánh|tăng) thuế|trừng phạt|(?:đe )?(?:dọa|doạ)|tấn công"
    r"|(?:đòi |khởi )?kiện"
)
_ACTS = re.compile(rf"\)?(?::| {_MANNER}(?:{_ACT})\b)")
# An authority is named in much of the world's trouble. Its own has one of these words.
_BLAME = re.compile(
    r"\b(?:phản đối|chỉ trích|biểu tình|phẫn nộ|bức xúc|kiện|luận tội|tín nhiệm|t[ỷỉ] lệ ủng hộ"
    r"|tòa|cựu|hối lộ|tham nhũng|sai phạm|thất thoát|lãng phí|kỷ luật|khai trừ|bê bối|thừa nhận"
    r"|cách chức|bãi nhiệm|phế truất|ám sát|qua đời|từ trần)\b"
)
_PUBLIC_BODY = re.compile(r"\b(?=(?:bộ|cục|sở|ubnd|công an|chính phủ|ngân hàng nhà nước) )")
_OFFICE = re.compile(
    r"(?<!cựu )\b(?:tổng thống|thủ tướng|bộ trưởng|tổng bí thư|chủ tịch nước) (?=([^,.;:]*))", re.I
)
_END = re.compile("$")
IN_OFFICE = 0.05  # of the texts that name a subject; most headlines leave the office out
_SUFFERS = re.compile(r"\)? bị (?!mạo danh|giả danh|giả mạo)")
# It captures the words that may name whom a swindler poses as.
_DISGUISE = re.compile(
    r"\b(?=(?:mạo danh|giả danh|mạo nhận|đội lốt) ([^.;]*)"
    r"|giả (?:mạo|làm|cảnh sát|công an|nhân viên|cán bộ) ((?:[^\s,.;:]+ ?){1,5}))"
)
_SOURCE_OR_VICTOR = re.compile(
    r"(?:(?:^|[,.] )theo|\b(?:thua(?: đậm| ngược| sát nút)?|thất bại trước)(?: u\.?\d+| tuyển)?) "
)
_MISDEED = re.compile(
    r"\b(?:lừa|chiếm đoạt|bắt|khởi tố|đường dây|chạy án|phạt|mâu thuẫn|buôn bán"
    r"|đăng(?! ký| kiểm)|bình luận|tung tin|livestream)\b"
)
_THROUGH = re.compile(
    r"\b(?:(?:qua|trên|lên)(?: mạng xã hội| mạng| ứng dụng| nền tảng)?"
    r"|tin nhắn|chủ tài khoản|kênh|idol|đăng|livestream) "
)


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
    for deed, pattern in _DEEDS.items():
        if _stands_before(pattern, text, subject):
            return deed
    return "is an exception" if _is_among(_CONCESSION.findall(text), subject) else None


def is_authority(texts: Sequence[str], subject: Sequence[Phrase]) -> bool:
    """Whether the texts that name the subject show it to be a public body, or to hold high office.

    >>> is_authority(["Tổng thống Mỹ Al Zen áp thuế"], [[("zen", True)]])
    True
    >>> is_authority(["Tổng thống Nga áp thuế", "Thủ tướng Nga Al Zen"], [[("nga", True)]])
    False
    >>> is_authority(["Thủ tướng thăm Zen", "Cựu Bộ trưởng Zen hầu tòa"], [[("zen", True)]])
    False
    """

    def shows(text: str) -> bool:
        holders = (" ".join(takewhile(str.istitle, rest.split())) for rest in _OFFICE.findall(text))
        # The holder's name comes last. The country, which may stand alone, is no authority.
        return _stands_after(_PUBLIC_BODY, text.lower(), subject) or any(
            keyword_key(name) not in PLACES and _stands_before(_END, name, subject)
            for name in holders
        )

    return sum(map(shows, texts)) > IN_OFFICE * len(texts)


def is_bystander(text: str, subject: Sequence[Phrase], has_authority: bool = False) -> bool:
    """Whether the wording shows that the trouble in this text is someone else's.

    >>> zenair = [[("zenair", True)]]
    >>> is_bystander("Bắt nhóm mạo danh nhân viên Zenair", zenair)
    True
    >>> is_bystander("Nhân viên mạo danh khách, Zenair bị phạt", zenair)
    False
    """
    text = text.lower()
    is_beside = (
        _stands_before(_RESPONDS, text, subject)
        or (has_authority and (not _BLAME.search(text) or _stands_before(_ACTS, text, subject)))
        or _is_among(map("".join, _DISGUISE.findall(text)), subject)
        or _stands_after(_SOURCE_OR_VICTOR, text, subject)
        or (bool(_MISDEED.search(text)) and _stands_after(_THROUGH, text, subject))
    )
    return is_beside and not _stands_before(_SUFFERS, text, subject)


def _stands_before(words: re.Pattern[str], text: str, subject: Sequence[Phrase]) -> bool:
    longest = max(map(len, subject), default=1)
    ends = (" ".join(text[: found.start()].split()[-longest:]) for found in words.finditer(text))
    return any(hit for end in ends for _, hit in marked(end, subject)[-1:])


def _stands_after(words: re.Pattern[str], text: str, subject: Sequence[Phrase]) -> bool:
    longest = max(map(len, subject), default=1)
    starts = (" ".join(text[found.end() :].split()[:longest]) for found in words.finditer(text))
    return any(hit for start in starts for _, hit in marked(start, subject)[:1])


def _is_among(clauses: Iterable[str], subject: Sequence[Phrase]) -> bool:
    return any(hit for clause in clauses for _, hit in marked(clause, subject))
