"""Word ids to text and back."""

from collections.abc import Iterable, Sequence

import numpy as np
from django.db import transaction

from analytics.models.words import SENTENCE_END
from analytics.store import bulk

_TEXTS = "SELECT id, text FROM analytics_word WHERE id IN ({values})"
_IDS = "SELECT text, id FROM analytics_word WHERE text IN ({values})"
_ADD = "INSERT INTO analytics_word (text) VALUES {values} ON CONFLICT DO NOTHING"


class Vocabulary:
    """Remembers what it has read: words never change, so keep one for the length of a run."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}
        self._texts: dict[int, str] = {SENTENCE_END: ""}

    def texts(self, ids: Iterable[int] | np.ndarray) -> list[str]:
        """The words with these ids. SENTENCE_END reads as the empty string."""
        wanted = ids.tolist() if isinstance(ids, np.ndarray) else list(map(int, ids))
        if unread := set(wanted).difference(self._texts):
            self._texts.update(bulk.select(_TEXTS, sorted(unread)))
        return list(map(self._texts.__getitem__, wanted))

    def ids(self, texts: Sequence[str]) -> np.ndarray:
        """The ids of these words, adding those that are new. Call it outside a transaction."""
        missing = [text for text in dict.fromkeys(texts) if text not in self._ids]
        # Looking first keeps ids dense: PostgreSQL spends one on every conflict.
        self._ids.update(bulk.select(_IDS, missing))
        if new := [text for text in missing if text not in self._ids]:
            with transaction.atomic():
                bulk.take_turn("word ids")
                bulk.execute(_ADD, [(text,) for text in new])
            self._ids.update(bulk.select(_IDS, new))
        return np.fromiter(map(self._ids.__getitem__, texts), np.int32, len(texts))
