"""Signs that a title states what happened, or is a question, a preview, a reaction or a feature."""

import re

SIGNS = {
    "question": r"\?|\b(?:vì sao|tại sao|ra sao|thế nào|nói gì|là ai|là gì|điều gì|có gì|ở đâu)\b",
    "explainer": r"\b(?:lý do|bí ẩn|bí quyết|giải mã|nhìn lại|nhìn từ|chân dung|bài học|câu chuyện"
    r"|đằng sau|phía sau|toàn cảnh|kịch bản|dấu ấn|thông điệp|kỳ vọng|hành trình|hậu trường"
    r"|tiểu sử|cuộc đời|toàn văn|hướng dẫn|danh sách|chi tiết)\b|^(?:những|cách|khi|từ|cuộc) ",
    "pictures": r"\b(?:highlights?|cận cảnh|khoảnh khắc|hình ảnh|chùm ảnh|video|hiện trường"
    r"|giây phút|bên trong|diện mạo)\b",
    "preview": r"\b(?:sắp|có thể|dự báo|dự đoán|nhận định|nguy cơ|khả năng|trước thềm|trước giờ"
    r"|trước trận|chuẩn bị|sẵn sàng|chờ|quyết đấu|ngày mai|hôm nay|trực tiếp|lịch thi đấu"
    r"|đội hình|hiệp 1|lên đường)\b",
    "reaction": r"\b(?:kể|khen|chê|chúc mừng|phản ứng|lên tiếng|chuyên gia|dân mạng|xúc động"
    r"|tiết lộ|nói về|nhân chứng|truyền thông|cảm ơn|chia buồn|hoan nghênh|ca ngợi)\b",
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
}
_SIGNS = [re.compile(pattern) for pattern in SIGNS.values()]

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


def signs(title: str) -> list[bool]:
    """Whether it shows each of `SIGNS`."""
    text = title.lower()
    return [sign.search(text) is not None for sign in _SIGNS]


def toll(title: str) -> int:
    """The number of dead that a title gives, or 0.

    >>> toll("Bão số 10: 1.200 nhà sập, 19 người chết"), toll("Số người chết tăng lên 151")
    (19, 151)
    >>> toll("Ba công nhân tử vong"), toll("Bé 3 tuổi tử vong"), toll("Cứu 5 người thoát chết")
    (3, 0, 0)
    """
    text = title.lower().replace("thoát chết", "")
    if not re.search(_HARM, text):
        return 0
    figures = (found[1] or found[2] for found in _TOLL.finditer(text))
    return max((_COUNTS.get(n) or int(n.replace(".", "")[:9]) for n in figures), default=0)
