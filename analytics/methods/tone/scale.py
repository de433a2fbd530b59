"""The tones: whether an article is bad, neutral or good news for its main subject."""

from typing import Literal

ToneName = Literal["bad", "neutral", "good"]

BAD, NEUTRAL, GOOD = -1, 0, 1
TONES: dict[ToneName, int] = {"bad": BAD, "neutral": NEUTRAL, "good": GOOD}
TONE_NAMES = {tone: name for name, tone in TONES.items()}
REASONS = 4  # deciding words that are kept for a guess
