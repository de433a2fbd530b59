"""Packs the matches of common phrases, for each full block of articles that has none packed."""

import zlib
from collections.abc import Iterator

import numpy as np
from django.db import connection, transaction
from django.db.models import Max, QuerySet
from django.utils.translation import gettext_lazy as _

from analytics.models import search
from analytics.models.search import NOWHERE, PackedMatches
from analytics.pipeline.stages import Stage
from analytics.store import bulk
from analytics.text.common_phrases import common_phrases
from crawler.models import Article

# Articles. With fewer, or on SQLite, the index alone answers quickly enough.
LARGE_ARCHIVE = {"postgresql": 50_000}
COMMON = 0.025  # a phrase is packed if it is in this many texts for each article of a block
FIELDS = ("title", "description", "body")
DONE = ""  # the phrase of a row that only says that its block is packed

_STATE = ("id", "revision", "changed", "words__indexed")
_ADD = "INSERT INTO analytics_packedmatches (block, phrase, fields) VALUES {values}"


def backlog() -> int:
    return len(_waiting())


def run() -> Iterator[int]:
    for block in _waiting():
        states = list(_articles(block).values_list(*_STATE))
        # The text of an edited article is ahead of the index, so its block waits for another night.
        if not any(changed or indexed is False for *_rest, changed, indexed in states):
            _save(block, states, _packed(block))
        yield 1


def _waiting() -> list[int]:
    last = Article.objects.aggregate(last=Max("id"))["last"] or 0
    if last < LARGE_ARCHIVE.get(connection.vendor, np.inf):
        return []
    done = set(PackedMatches.objects.filter(phrase=DONE).values_list("block", flat=True))
    return [block for block in range(last // search.BLOCK) if block not in done]


def _articles(block: int) -> QuerySet[Article]:
    ids = range(block * search.BLOCK, (block + 1) * search.BLOCK)
    return Article.objects.filter(id__range=(ids[0], ids[-1])).order_by("id")


def _packed(block: int) -> list[tuple[int, str, bytes]]:
    articles = list(_articles(block).filter(words__indexed=True).values_list("id", *FIELDS))
    places = np.array([id for id, *_texts in articles], int) % search.BLOCK
    texts = [text for _id, *fields in articles for text in fields]
    rows = [(block, DONE, b"")]
    for phrase, where in common_phrases(texts, max(1, round(COMMON * search.BLOCK))):
        article, field = np.divmod(where, len(FIELDS))
        first = np.full(search.BLOCK, NOWHERE, np.uint8)
        np.minimum.at(first, places[article], field.astype(np.uint8))
        rows.append((block, phrase, zlib.compress(first.tobytes(), 1)))
    return rows


@transaction.atomic
def _save(block: int, states: list[tuple], rows: list[tuple[int, str, bytes]]) -> None:
    """Saves nothing if an article has changed. Whoever changes its passages holds its lock."""
    locked = _articles(block).select_for_update(skip_locked=True, no_key=True, of=["self"])
    if list(locked.values_list(*_STATE)) == states:
        bulk.execute(_ADD, rows)


STAGE = Stage(
    "matches", _("Counting common words"), run, waiting=backlog, needs=("search",), nightly=True
)
