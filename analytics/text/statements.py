"""Tells a title that states what happened from a question, a preview, a reaction or a feature."""

import re

from analytics.text.spelling import normalise

# Each sign, and what is left of a title's worth if it shows that sign.
SIGNS = {
    r"\?|\b(?:vì sao|tại sao|ra sao|thế nào|nói gì|là ai|là gì|điều gì)\b": 0.15,
    r"\b(?:lý do|bí ẩn|bí quyết|giải mã|nhìn lại|nhìn từ|chân dung|bài học|câu chuyện|đằng sau"
    r"|phía sau|toàn cảnh|kịch bản|dấu ấn|thông điệp|kỳ vọng|những điều)\b"
    r"|^(?:những|cách|khi|từ) ": 0.3,
    r"\b(?:highlights?|trực tiếp|lịch thi đấu|nhận định|dự đoán|cận cảnh|khoảnh khắc|hình ảnh"
    r"|chùm ảnh|video|hiện trường|xem .* ở đâu)\b": 0.4,
    r"\b(?:sắp|sẽ|có thể|dự kiến|dự báo|nguy cơ|trước thềm|trước giờ|trước trận|chuẩn bị|sẵn sàng"
    r"|chờ|quyết tâm|ngày mai)\b": 0.5,
    r"\b(?:nói|kể|khen|chê|chúc mừng|phản ứng|lên tiếng|chuyên gia|dân mạng|xúc động"
    r"|tiết lộ)\b": 0.5,
    r"\b(?:hoan nghênh|lên án|chỉ trích|kêu gọi|quan ngại|chia buồn|họp báo|hé lộ|chia sẻ|cảm xúc"
    r"|vui|tố|cảnh báo|dọa|chỉ đạo|yêu cầu|ứng phó|tặng|hành trình|cuộc sống)\b|^hlv ": 0.6,
    # What it is about happened in another title.
    r"\b(?:sau|trước|giữa lúc|về (?:vụ|việc))\b": 0.7,
    r"[:;!]": 0.85,
    r": ['\"‘“]|^['\"‘“]": 0.5,
}
# Words for an outcome. A title without one may still be news, and keeps this much of its worth.
OUTCOMES = re.compile(
    r"\b(?:chết|thiệt mạng|tử vong|mất tích|qua đời|đổ bộ|vào biển đông|suy yếu|mạnh lên|sơ tán"
    r"|thiệt hại|vượt mức|bị bắt|bắt (?:giữ|giam|tạm giam|nghi phạm)|khởi tố|truy tố|tuyên án|lĩnh"
    r"|lãnh án|hầu tòa|ra tòa|phạt|cấm|bác|đình chỉ|thu hồi|tấn công|tập kích|không kích|ngừng bắn"
    r"|phong tỏa|ký|thông qua|phê chuẩn|công bố|ban bố|ra lệnh|đắc cử|trúng cử|được bầu|nhậm chức"
    r"|từ chức|sa thải|khai mạc|bế mạc|bắt đầu|kết thúc|chấm dứt|mở cửa|đóng cửa|dừng|hủy|hoãn"
    r"|thắng|thua|đánh bại|giành|vô địch|vào (?:tứ|bán|chung) kết|giữ chức|rút"
    r"|phóng|hạ cánh|chính thức)\b"
)
NO_OUTCOME = 0.7
_SIGNS = [(re.compile(pattern), worth) for pattern, worth in SIGNS.items()]


def states_news(title: str) -> float:
    """From 1 for a plain statement down to nearly 0."""
    text = normalise(title).lower()
    worth = 1 if OUTCOMES.search(text) else NO_OUTCOME
    for sign, left in _SIGNS:
        if sign.search(text):
            worth *= left
    return worth
