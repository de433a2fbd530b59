"""Spellings and names to their ids and back."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from django.db import transaction

from analytics.methods.names.in_article import Spelling
from analytics.methods.names.variants import Identity
from analytics.store import bulk

_SPELLINGS = "SELECT id, text, kind FROM analytics_namespelling WHERE id IN ({values})"
_SPELLING_IDS = "SELECT text, kind, id FROM analytics_namespelling WHERE text IN ({values})"
_ADD_SPELLINGS = (
    "INSERT INTO analytics_namespelling (text, kind) VALUES {values} ON CONFLICT DO NOTHING"
)
_NAMES = "SELECT id, text, kind FROM analytics_name WHERE id IN ({values})"
_NAME_IDS = 'SELECT "key", kind, id FROM analytics_name WHERE "key" IN ({values})'
_ADD_NAMES = 'INSERT INTO analytics_name ("key", kind, text) VALUES {values} ON CONFLICT DO NOTHING'


def spellings(ids: Iterable[int]) -> dict[int, Spelling]:
    return _by_id(_SPELLINGS, ids)


def written_as(texts: Sequence[str]) -> list[Spelling]:
    """These texts, with each kind that the tagger has given them."""
    return [Spelling(text, kind) for text, kind, _id in bulk.select(_SPELLING_IDS, texts)]


def standard_forms(name_ids: Iterable[int]) -> dict[int, Spelling]:
    return _by_id(_NAMES, name_ids)


def _by_id(sql: str, ids: Iterable[int]) -> dict[int, Spelling]:
    return {id: Spelling(*rest) for id, *rest in bulk.select(sql, sorted(set(map(int, ids))))}


class Ids:
    """Gives spellings and names their ids, adding new ones. Call it outside a transaction."""

    def __init__(self) -> None:
        self._spellings: dict[tuple[str, int], int] = {}
        self._names: dict[tuple[str, int], int] = {}

    def of_spellings(self, found: Sequence[Spelling]) -> np.ndarray:
        _fill(self._spellings, dict.fromkeys(found, ()), _SPELLING_IDS, _ADD_SPELLINGS)
        return np.fromiter(map(self._spellings.__getitem__, found), np.int32, len(found))

    def of_names(self, texts: Mapping[Identity, str]) -> Mapping[tuple[str, int], int]:
        """The names' ids, by identity. A new name gets its text from `texts`."""
        _fill(self._names, {name: (text,) for name, text in texts.items()}, _NAME_IDS, _ADD_NAMES)
        return self._names


def _fill(ids: dict[tuple[str, int], int], wanted: Mapping, select: str, add: str) -> None:
    """Adds the missing ids to `ids`. `wanted` gives the other columns of each (text, kind)."""

    def missing_after_a_look() -> list[tuple[str, int]]:
        texts = {row[0] for row in wanted if row not in ids}
        ids.update(((text, kind), id) for text, kind, id in bulk.select(select, list(texts)))
        return [row for row in wanted if row not in ids]

    if new := missing_after_a_look():
        with transaction.atomic():
            bulk.take_turn("name ids")
            bulk.execute(add, [(text, int(kind), *wanted[text, kind]) for text, kind in new])
        missing_after_a_look()
