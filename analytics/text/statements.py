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
    r": ['\"‘“]|^['\"‘“]": 0.5,
}
_SIGNS = [(re.compile(pattern), worth) for pattern, worth in SIGNS.items()]


def states_news(title: str) -> float:
    """From 1 for a plain statement down to nearly 0."""
    text, worth = normalise(title).lower(), 1.0
    for sign, left in _SIGNS:
        if sign.search(text):
            worth *= left
    return worth
