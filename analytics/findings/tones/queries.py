"""What is known of the tone of single articles."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from analytics.methods.tone.scale import TONE_NAMES, ToneName
from analytics.models import ArticleWords, DayTones, ToneCorrection
from analytics.store.vocabulary import Vocabulary

Author = Literal["guess", "outlet", "editor"]


@dataclass(frozen=True)
class Tone:
    name: ToneName
    promotion: bool
    tone_by: Author
    promotion_by: Author
    # The words that decided a guess. Nothing in particular makes a text neutral, or independent.
    tone_words: list[str]
    promotion_words: list[str]


def article_tones(ids: Iterable[int]) -> dict[int, Tone]:
    """The tones of those of these articles that have been judged, in a fixed number of queries."""
    wanted = [int(id) for id in ids]
    days = ArticleWords.objects.filter(pk__in=wanted).values("day")
    stored = DayTones.objects.filter(day__in=days).values_list("entries", flat=True)
    entries = [entry for day in stored for entry in day[np.isin(day["id"], wanted)]]
    corrections = ToneCorrection.objects.in_bulk(wanted)
    words = {
        id for e in entries for name in ("tone_words", "promotion_words") for id in e[name].tolist()
    }
    texts = dict(zip(words, Vocabulary().texts(words), strict=True))

    def spelled(ids: np.ndarray) -> list[str]:
        return list({texts[id].lower(): texts[id] for id in ids.tolist() if id}.values())

    def settled(entry: np.void) -> Tone:
        own = corrections.get(int(entry["id"]))
        tone, promotion = (own.tone, own.promotion) if own else (None, None)
        machine: Author = "outlet" if entry["marked"] else "guess"
        return Tone(
            name=TONE_NAMES[int(entry["tone"]) if tone is None else tone],
            promotion=bool(entry["promotion"]) if promotion is None else promotion,
            tone_by="guess" if tone is None else "editor",
            promotion_by=machine if promotion is None else "editor",
            tone_words=spelled(entry["tone_words"]) if tone is None else [],
            promotion_words=spelled(entry["promotion_words"]) if promotion is None else [],
        )

    return {int(entry["id"]): settled(entry) for entry in entries}
