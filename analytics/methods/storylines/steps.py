"""How plainly a title states a step that has been taken.

A front page also takes forecasts, threats and orders for news. A timeline wants what came of them.
"""

import re
from collections.abc import Sequence

import numpy as np

from analytics.methods.news.appraiser import states_news
from analytics.text.statements import DEEDS, SIGNS, signs

# What is left of a title's worth if it shows one of `SIGNS`.
LEFT = {
    "question": 0.3,
    "explainer": 0.5,
    "pictures": 0.5,
    "preview": 0.5,
    "reaction": 0.5,
    "quotation": 0.5,
    "bulletin": 0.7,
    "urging": 0.6,
    "aftermath": 0.7,
}
ONLY_WORDS = re.compile(
    r"\b(?:sẽ|dự kiến|nói|dọa|tố|hứa|quyết tâm|lý giải|giải thích|báo cáo|xem xét)\b"
)
ONLY_WORDS_LEFT = 0.55
TURNS = re.compile(
    r"\b(?:suy yếu|vào biển đông|ngừng bắn|phong tỏa|phê chuẩn|trúng cử|nhậm chức|bế mạc|chấm dứt"
    r"|mở cửa|đóng cửa|vào (?:tứ|bán|chung) kết|hạ cánh)\b"
)
NO_DEED_LEFT = 0.7


def states_a_step(titles: Sequence[str]) -> np.ndarray:
    """From 1 down to nearly 0."""
    return np.sqrt(states_news(titles)) * [_left(title.lower()) for title in titles]


def _left(title: str) -> float:
    shown = dict(zip(SIGNS, signs(title), strict=True))
    left = 1.0 if any(shown[sign] for sign in DEEDS) or TURNS.search(title) else NO_DEED_LEFT
    for sign, share in LEFT.items():
        left *= share if shown[sign] else 1
    return left * (ONLY_WORDS_LEFT if ONLY_WORDS.search(title) else 1)
