"""What a backup holds. Rows move as plain SQL, since the ORM is slow and stamps dates anew."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from django.apps import apps
from django.contrib.sessions.models import Session
from django.db.models import Model

from analytics.models.search import PackedMatches, Passage, passage_rows
from common.models import Lease

# The search index is each database's own, and is built again. The rest belongs to a moment.
NOT_KEPT = (Passage, PackedMatches, Lease, Session)

_INDEXED = """SELECT id, title, description, body FROM crawler_article
              JOIN analytics_articlewords ON article_id = id WHERE "indexed" ORDER BY id"""


def all_models() -> list[type[Model]]:
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def kept_models() -> list[type[Model]]:
    return [model for model in all_models() if model not in NOT_KEPT]


def table(model: type[Model]) -> str:
    return model._meta.db_table


def columns(model: type[Model]) -> str:
    return ", ".join(f'"{field.column}"' for field in model._meta.local_concrete_fields)


def select(model: type[Model], schema: str = "main") -> str:
    """A model's SELECT for SQLite, which would read a missing unqualified column as a text."""
    named = (f'stored."{field.column}"' for field in model._meta.local_concrete_fields)
    return f"SELECT {', '.join(named)} FROM {schema}.{table(model)} AS stored"


def read_only(path: Path) -> str:
    return path.resolve().as_uri() + "?mode=ro"


def reading(path: Path) -> closing[sqlite3.Connection]:
    file = sqlite3.connect(read_only(path), uri=True, isolation_level=None)
    return closing(file)


def passages(file: sqlite3.Connection) -> Iterator[tuple[int, int, str]]:
    """The rows of `Passage` that the backup left out, as the present database wants them."""
    for article in file.execute(_INDEXED):
        yield from passage_rows(*article)
