"""The full-text index: the one thing that SQLite and PostgreSQL each do in their own way."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import add
from typing import Any, NamedTuple

import numpy as np
from django.db import connection, models

from analytics.text.common_phrases import ANY_ACCENTS
from analytics.text.search_tokens import tokens
from crawler.models import Article

TITLE, LEAD, BODY, NOWHERE = range(4)
FIELD_BITS = 2
FIELD_MASK = (1 << FIELD_BITS) - 1
ARTICLE_SHIFT = 14  # a passage's id holds its article's, then its number, then its field
LONGEST_PHRASE = 32  # tokens
BLOCK = 4096  # article ids
MOST_SPANS = 3  # asked of the index for one phrase

# PostgreSQL silently drops a token's positions past 255, and all positions past 16,383.
MOST_REPEATS = 255
MOST_TOKENS = 16_000
PAGES_A_STEP = 2000
_POSITIONS = [f":{place + 1}" for place in range(MOST_TOKENS)]


class Wanted(NamedTuple):
    token: str
    any_accents: bool


class TokensField(models.TextField):
    def db_type(self, connection: Any) -> str:
        return _INDEXES[connection.vendor].column


class Passage(models.Model):
    """The tokens of a title, a lead or a body, so that no phrase runs from one into the next."""

    id = models.BigAutoField(primary_key=True)
    article = models.ForeignKey(Article, models.CASCADE, related_name="+")
    tokens = TokensField()


class PackedMatches(models.Model):
    """What the index would answer for a common phrase in a block of article ids.

    PostgreSQL's index visits the row of each match, which is slow if there are very many.
    """

    id = models.BigAutoField(primary_key=True)
    block = models.PositiveIntegerField(db_index=True)
    phrase = models.TextField()  # as `common_phrases` spells it
    fields = models.BinaryField()  # a byte for each id, as from `first_fields`, compressed

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["phrase", "block"], name="one_packed_block")]

    @classmethod
    def forget(cls, articles: Iterable[int]) -> None:
        """Call it in the transaction that locks these articles and changes their passages."""
        cls.objects.filter(block__in={id // BLOCK for id in articles}).delete()


class _SQLite:
    column = "text"
    setup = (
        """CREATE VIRTUAL TABLE IF NOT EXISTS search_index USING fts5(tokens,
           content=analytics_passage, content_rowid=id, columnsize=0,
           tokenize="ascii tokenchars '_'")""",
        """CREATE TRIGGER IF NOT EXISTS passage_added AFTER INSERT ON analytics_passage BEGIN
           INSERT INTO search_index (rowid, tokens) VALUES (new.id, new.tokens); END""",
        """CREATE TRIGGER IF NOT EXISTS passage_removed AFTER DELETE ON analytics_passage BEGIN
           INSERT INTO search_index (search_index, rowid, tokens)
           VALUES ('delete', old.id, old.tokens); END""",
    )
    teardown = (
        "DROP TRIGGER passage_added",
        "DROP TRIGGER passage_removed",
        "DROP TABLE search_index",
    )
    rebuild = (*setup, "INSERT INTO search_index (search_index) VALUES ('rebuild')")
    find = """SELECT group_concat(rowid) FROM search_index
              WHERE search_index MATCH %s AND rowid BETWEEN %s AND %s"""

    @staticmethod
    def document(tokens: list[str]) -> str:
        return " ".join(tokens)

    @staticmethod
    def phrase(wanted: Sequence[Wanted]) -> str:
        return " + ".join(f'"{token}"' + "*" * any_accents for token, any_accents in wanted)


class _PostgreSQL:
    column = "tsvector"
    setup = ("CREATE INDEX IF NOT EXISTS search_index ON analytics_passage USING gin (tokens)",)
    teardown = ("DROP INDEX search_index",)
    rebuild = setup
    # With the usual 4 MB, a common word's bitmap holds whole pages, whose every row is then read.
    find = """SET LOCAL work_mem = '32MB'; SET LOCAL jit = off;
              SELECT string_agg(id::text, ',') FROM analytics_passage
              WHERE tokens @@ %s::tsquery AND id BETWEEN %s AND %s"""

    @staticmethod
    def document(tokens: list[str]) -> str:
        return " ".join(map(add, tokens, _POSITIONS))

    @staticmethod
    def phrase(wanted: Sequence[Wanted]) -> str:
        return " <-> ".join(token + ":*" * any_accents for token, any_accents in wanted)


_INDEXES: dict[str, type[_SQLite | _PostgreSQL]] = {"sqlite": _SQLite, "postgresql": _PostgreSQL}


def create_index() -> None:
    _execute(_INDEXES[connection.vendor].setup)


@contextmanager
def index_built_afterwards() -> Iterator[None]:
    """Drops the index while a transaction replaces every passage. It is several times faster."""
    _execute(_INDEXES[connection.vendor].teardown)
    yield
    _execute(_INDEXES[connection.vendor].rebuild)


def compact_index() -> Iterator[None]:
    """Purges deleted passages, a step at a time. In PostgreSQL, autovacuum does that."""
    if connection.vendor != "sqlite":
        return
    pages = -PAGES_A_STEP  # a negative number starts a merge of the whole index
    while True:
        before = connection.connection.total_changes
        _execute([f"INSERT INTO search_index (search_index, rank) VALUES ('merge', {pages})"])
        if connection.connection.total_changes - before < 2:  # how FTS5 says that it is done
            return
        pages = PAGES_A_STEP
        yield


def _execute(statements: Sequence[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def passage_rows(article_id: int, title: str, lead: str, body: str) -> list[tuple[int, int, str]]:
    """An article's rows of `Passage`, by id."""
    document = _INDEXES[connection.vendor].document
    parts = [
        (field, part)
        for field, text in ((TITLE, title), (LEAD, lead), (BODY, body))
        for part in _parts(tokens(text))
    ]
    return [
        (article_id << ARTICLE_SHIFT | number << FIELD_BITS | field, article_id, document(part))
        for number, (field, part) in enumerate(parts)
    ]


def first_fields(phrase: Sequence[Wanted], ids: range) -> np.ndarray:
    """For each article in `ids`, the first field that has the phrase, or NOWHERE."""
    blocks = range(ids.start // BLOCK, ids[-1] // BLOCK + 1)
    first = np.full((len(blocks), BLOCK), NOWHERE, np.uint8)
    is_packed = np.zeros(len(blocks), bool)
    spelt = " ".join(token + ANY_ACCENTS * any_accents for token, any_accents in phrase)
    packed = PackedMatches.objects.filter(phrase=spelt, block__range=(blocks[0], blocks[-1]))
    for block, fields in packed.values_list("block", "fields"):
        first[block - blocks.start] = np.frombuffer(zlib.decompress(fields), np.uint8)
        is_packed[block - blocks.start] = True
    origin = blocks.start * BLOCK
    first = first.ravel()[ids.start - origin : ids.stop - origin]
    spans = [
        range(max(ids.start, origin + start * BLOCK), min(ids.stop, origin + stop * BLOCK))
        for start, stop in _spans(np.flatnonzero(~is_packed))
    ]
    # PostgreSQL may read every row of a span, which costs more than visiting few matches.
    if sum(map(len, spans)) > np.count_nonzero(first != NOWHERE):
        return _from_index(phrase, ids)
    for span in spans:
        first[span.start - ids.start : span.stop - ids.start] = _from_index(phrase, span)
    return first


def _spans(blocks: np.ndarray) -> list[tuple[int, int]]:
    """A few spans that cover these ascending numbers, parted at their widest gaps."""
    gaps = np.diff(blocks)
    widest = np.argsort(-gaps)[: MOST_SPANS - 1]
    runs = np.split(blocks, np.sort(widest[gaps[widest] > 1]) + 1)
    return [(int(run[0]), int(run[-1]) + 1) for run in runs if len(run)]


def _from_index(phrase: Sequence[Wanted], ids: range) -> np.ndarray:
    index = _INDEXES[connection.vendor]
    span = ids.start << ARTICLE_SHIFT, (ids.stop << ARTICLE_SHIFT) - 1
    with connection.cursor() as cursor:
        # One string is read several times faster than a row for each id.
        cursor.execute(index.find, [index.phrase(phrase), *span])
        passages = np.fromstring(cursor.fetchone()[0] or "", np.int64, sep=",")
    first = np.full(len(ids), NOWHERE, np.uint8)
    fields = (passages & FIELD_MASK).astype(np.uint8)
    np.minimum.at(first, (passages >> ARTICLE_SHIFT) - ids.start, fields)
    return first


def _parts(tokens: list[str]) -> Iterator[list[str]]:
    """Halves a text too long for PostgreSQL's positions, overlapping by the longest phrase."""
    if len(tokens) > MOST_TOKENS or (
        len(tokens) > MOST_REPEATS and max(Counter(tokens).values()) > MOST_REPEATS
    ):
        middle = (len(tokens) - LONGEST_PHRASE) // 2
        yield from _parts(tokens[: middle + LONGEST_PHRASE])
        yield from _parts(tokens[middle:])
    elif tokens:
        yield tokens
