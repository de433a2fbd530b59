"""Signs that a title states what happened, or is a question, a preview, a reaction or a feature."""

import re
from functools import lru_cache

SIGNS = {
    "question": r"\?|\b(?:vì sao|tại sao|ra sao|thế nào|nói gì|là ai|là gì|điều gì|có gì|ở đâu)\b",
    "explainer": r"\b(?:lý do|bí ẩn|bí quyết|giải mã|nhìn lại|nhìn từ|chân dung|bài học|câu chuyện"
    r"|đằng sau|phía sau|toàn cảnh|kịch bản|dấu ấn|thông điệp|kỳ vọng|hành trình|hậu trường"
    r"|tiểu sử|cuộc đời|toàn văn|hướng dẫn|danh sách|chi tiết|nguyên nhân|manh mối|lộ trình"
    r"|lời (?:khai|kể)|danh tính|lỗ hổng|tương lai|hệ lụy|thách thức|bài toán|vòng xoáy"
    r"|tiêu chuẩn để|điều kiện để|quy trình|vấn đề)\b"
    r"|^(?:những|cách|khi|từ(?! \d| hôm| ngày)|cuộc|phát biểu|diễn văn|nỗ lực|nỗi|thế|chuyện"
    r"|\w+ (?:giờ|tiếng|phút|bước|điều|điểm)) ",
    "roster": r"^\d+ (?:tân |nữ )?(?:ủy viên|thành viên|nhân sự|gương mặt|đại biểu|bí thư|ứng viên"
    r"|bộ trưởng|lãnh đạo|sự kiện|nhiệm vụ|nội dung|chính sách)\b",
    "pictures": r"\b(?:highlights?|cận cảnh|khoảnh khắc|hình ảnh|chùm ảnh|video|hiện trường"
    r"|giây phút|bên trong|diện mạo|flycam|clip|camera|ngắm|chiêm ngưỡng)\b|^(?:phút|cảnh) ",
    "preview": r"\b(?:sắp|có thể|dự báo|dự đoán|nhận định|nguy cơ|khả năng|trước thềm|trước giờ"
    r"|trước trận|chuẩn bị|sẵn sàng|chờ|quyết đấu|ngày mai|hôm nay|trực tiếp|lịch thi đấu"
    r"|đội hình|hiệp 1|lên đường|trực tuyến u\S+|dự bị|bắt chính|đá chính|đối thủ của|trọng tài"
    r"|quyết (?:thắng|giành|tâm)|lấy gì|cơ hội)\b"
    r"|\((?:h[12]|\d+h\d*|hết [^)]*)\)| 0-0 [^:]*:",
    "reaction": r"\b(?:kể|khen|chê|chúc mừng|phản ứng|lên tiếng|chuyên gia|dân mạng|xúc động"
    r"|tiết lộ|nói về|nhân chứng|truyền thông|cảm ơn|chia buồn|hoan nghênh|ca ngợi"
    r"|dư luận|cđv|cổ động viên|người hâm mộ|tranh cãi|bật khóc|tin tưởng|đánh giá cao|chào mừng"
    r"|tuyên dương|biểu dương|khen thưởng|tri ân|tưởng niệm)\b"
    r"|^báo (?!cáo|động)",
    "quotation": r": ['\"‘“]|^['\"‘“].*['\"’”]$",
    "bulletin": r"\b(?:công điện|cấp độ rủi ro|bản tin|cập nhật|khuyến cáo|ứng phó|chỉ đạo"
    r"|thông tin|họp báo|diễn biến)\b",
    "urging": r"\b(?:lên án|chỉ trích|kêu gọi|quan ngại|hé lộ|chia sẻ|cảnh báo|yêu cầu|tặng)\b"
    r"|^hlv ",
    "aftermath": r"\b(?:sau|trước|giữa lúc|về (?:vụ|việc))\b|^vụ ",
    "act": r"\b(?:mạnh lên|sơ tán|thiệt hại|vượt|bắt|tuyên án|hầu tòa|ra tòa|phạt|cấm|bác"
    r"|đình chỉ|thu hồi|tấn công|tập kích|không kích|ban bố|ra lệnh|khai mạc|bắt đầu|kết thúc"
    r"|dừng|hủy|hoãn|rút|thua|giành|phóng|đón|trở thành)\b",
    "outcome": r"\b(?:đắc cử|được bầu|giữ chức|vô địch|đánh bại|thắng|qua đời|từ trần|từ chức"
    r"|sa thải|bị bắt|khởi tố|truy tố|tuyên phạt|bị phạt|l[ãĩ]nh (?:án|\d+)|năm tù|thông qua"
    r"|chính thức|nâng cấp|ký|ban hành|đổ bộ|công bố|đạt thỏa thuận|đồng ý|chốt|lần đầu|kỷ lục)\b",
    "casualties": r"\b(?:chết|tử vong|thiệt mạng|mất tích|bị thương)\b",
    "words": r"\b(?:sẽ|dự kiến|nói|dọa|tố|hứa|muốn|tin|tính|cân nhắc|đề xuất|đề nghị|cần|nên)\b",
    "crowd": r"\b(?:đổ (?:ra|về|xô)|đông (?:nghịt|nghẹt)|ken đặc|chen chân|cổ vũ|háo hức|hào hứng"
    r"|ăn mừng|vỡ òa|xếp hàng|trải nghiệm|check-in|hốt hoảng|hoảng loạn)\b",
    "ceremony": r"\b(?:phu nhân|tham quan|dâng (?:hương|hoa)|viếng|tiếp|hội kiến|điện đàm|gặp gỡ"
    r"|kiểm tra|làm việc)\b",
    "figure": r"\d (?:người|tỉ|tỷ|triệu|năm tù|ca|nước|điểm|tấn)\b|\d%| \d+-\d+\b",
}
# What follows one of these is background: "Người dân đổ ra đường khi đội nhà vô địch".
BACKGROUND = re.compile(r" (?:khi|sau|trước|giữa|nhân|dịp|mừng|với chiến|để) [^:,]*")
DEEDS = ("act", "outcome", "casualties")
ASIDES = ("question", "explainer", "roster", "pictures", "preview", "reaction", "crowd")
_INNER_WORD = re.compile(r"(?<=[\w,] )\w+")
_COURTESY = re.compile(r"\b(?:chúc mừng|chia buồn)\b")
_HOME = re.compile(r"việt nam|việt -|tp.?hcm|hà nội|miền (?:bắc|trung)|biển đông")
_SIGNS = {name: re.compile(pattern) for name, pattern in SIGNS.items()}

_COUNTS = {"một": 1, "hai": 2, "ba": 3, "bốn": 4, "sáu": 6, "bảy": 7, "tám": 8, "chín": 9}
_NUMBER = rf"(?<![\w.,/-])(\d{{1,3}}(?:\.\d{{3}})+|\d{{1,6}}|{'|'.join(_COUNTS)})(?![\w,/%-]|\.\d)"
_HARM = r"(?:chết|tử vong|thiệt mạng)"
_PEOPLE = (
    "người|nạn nhân|ca|trẻ|em|bé|cháu|học sinh|công nhân|hành khách|du khách|ngư dân|binh sĩ|lính"
    "|dân thường|mẹ con|thuyền viên|bệnh nhân|cảnh sát"
)
_TOLL = re.compile(
    rf"{_NUMBER} (?:{_PEOPLE}) (?:[^\W\d]+ ){{0,3}}?{_HARM}"
    rf"|{_HARM} [^\d:]{{0,60}}?\b(?:lên|vượt) (?:(?:tới|đến|hơn|gần|mốc|ít nhất) )*{_NUMBER}"
)
_HEAD_COUNT = re.compile(rf"{_NUMBER} (?:{_PEOPLE})\b|\blên (?:(?:tới|đến|hơn|gần) )*{_NUMBER}")

OFFICES = ["chủ tịch quốc hội", "thủ tướng", "tổng thống", "chủ tịch nước", "tổng bí thư"]  # rising
_ELECTED = r"(?:(?:tái )?đắc cử|được bầu|tái cử|trúng cử|nhậm chức|giữ chức)"
_APPOINTMENT = re.compile(rf"{_ELECTED}|\b(?:bầu|bổ nhiệm|phê chuẩn|nhân sự|ủy viên)\b")
_TAKES_OFFICE = [
    re.compile(
        rf"(?:{_ELECTED}|\blàm)(?: (?:làm|giữ|chức|vụ))* {office}"
        rf"|^{office} (?:\w+ ){{1,3}}(?:tuyên thệ )?{_ELECTED}$"
    )
    for office in OFFICES
]


def signs(title: str) -> list[bool]:
    """Whether it shows each of `SIGNS`. A deed that is only background is no sign."""
    text = title.lower()
    main = BACKGROUND.sub("", text)
    return [bool(sign.search(main if name in DEEDS else text)) for name, sign in _SIGNS.items()]


def shows(title: str, *names: str) -> bool:
    """Whether it shows any of these signs."""
    return any(_shows(title, name) for name in names)


@lru_cache(maxsize=20_000)  # a page weighs a title for its story, and again for its event
def _shows(title: str, name: str) -> bool:
    return _SIGNS[name].search(title.lower()) is not None


def is_reaction(title: str) -> bool:
    return shows(title, "reaction", "crowd")


def is_at_home(title: str) -> bool:
    """Whether it names Vietnam, one of its two largest cities, its north, centre or sea."""
    return _HOME.search(title.lower()) is not None


def is_courtesy(lead: str) -> bool:
    """Often only the lead says that a call or a letter congratulated or condoled."""
    return _COURTESY.search(lead.lower()) is not None


def capitalised(text: str) -> list[str]:
    """The words with a capital, but for those that begin a sentence.

    >>> capitalised("Lũ quét ở Nepal. Ông Mai nói")
    ['Nepal', 'Mai']
    """
    return [word for word in _INNER_WORD.findall(text) if word[0].isupper()]


def is_of_appointments(title: str) -> bool:
    return _APPOINTMENT.search(title.lower()) is not None


def office_taken(title: str) -> int:
    """The rank among `OFFICES`, from 1, of the office that it says somebody has won. Else 0.

    >>> office_taken("Ông Nam được bầu làm Thủ tướng"), office_taken("Chủ tịch nước Mai tái đắc cử")
    (2, 4)
    >>> office_taken("Ông Nam làm Phó thủ tướng"), office_taken("Ai sẽ làm Thủ tướng?")
    (0, 0)
    """
    text = BACKGROUND.sub("", title.lower())
    ranks = [rank for rank, taken in enumerate(_TAKES_OFFICE, 1) if taken.search(text)]
    return ranks[-1] if ranks and not shows(title, *ASIDES, "words") else 0


def head_count(title: str) -> int:
    """The most people that a title counts, or the figure that it says has grown. Else 0.

    >>> head_count("Ngộ độc: 162 bệnh nhân"), head_count("Số ca ngộ độc lên hơn 80")
    (162, 80)
    """
    return _highest(_HEAD_COUNT, title.lower())


def toll(title: str) -> int:
    """The number of dead that a title gives, or 0.

    >>> toll("Bão số 10: 1.200 nhà sập, 19 người chết"), toll("Số người chết tăng lên 151")
    (19, 151)
    >>> toll("Ba công nhân tử vong"), toll("Bé 3 tuổi tử vong"), toll("Cứu 5 người thoát chết")
    (3, 0, 0)
    """
    text = title.lower().replace("thoát chết", "")
    return _highest(_TOLL, text) if re.search(_HARM, text) else 0


def _highest(pattern: re.Pattern[str], text: str) -> int:
    figures = (found[1] or found[2] for found in pattern.finditer(text))
    return max((_COUNTS.get(n) or int(n.replace(".", "")[:9]) for n in figures), default=0)
