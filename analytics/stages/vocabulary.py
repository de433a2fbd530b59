"""Word ids to text and back."""

from collections.abc import Iterable, Sequence

import numpy as np

from analytics.models import Word
from analytics.models.words import SENTENCE_END

PER_QUERY = 5000


class Vocabulary:
    """Remembers what it has read: words never change, so keep one for the length of a run."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}
        self._texts: dict[int, str] = {SENTENCE_END: ""}

    def texts(self, ids: Iterable[int] | np.ndarray) -> list[str]:
        """The words with these ids. SENTENCE_END reads as the empty string."""
        wanted = ids.tolist() if isinstance(ids, np.ndarray) else list(ids)
        missing = sorted(set(wanted).difference(self._texts))
        for start in range(0, len(missing), PER_QUERY):
            found = Word.objects.filter(id__in=missing[start : start + PER_QUERY])
            self._texts.update(found.values_list("id", "text"))
        return [self._texts[word] for word in wanted]

    def ids(self, texts: Sequence[str]) -> np.ndarray:
        """The ids of these words, adding those that are new. Call it outside a transaction."""
        missing = [text for text in dict.fromkeys(texts) if text not in self._ids]
        for start in range(0, len(missing), PER_QUERY):
            self._find_or_add(missing[start : start + PER_QUERY])
        return np.fromiter(map(self._ids.__getitem__, texts), np.int32, len(texts))

    def _find_or_add(self, texts: list[str]) -> None:
        # Looking first keeps ids dense: PostgreSQL spends one on every conflict.
        self._ids.update(Word.objects.filter(text__in=texts).values_list("text", "id"))
        added = Word.objects.bulk_create(
            [Word(None, text) for text in texts if text not in self._ids],
            update_conflicts=True,
            unique_fields=["text"],
            update_fields=["text"],
        )
        self._ids.update((word.text, word.pk) for word in added)
