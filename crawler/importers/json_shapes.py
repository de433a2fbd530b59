"""The articles in one JSON value, in the shapes that APIs, scrapers and pandas give them."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from crawler.importers.columns import field_named
from crawler.importers.problems import BadRow
from crawler.importers.reading import Reading, Record
from crawler.outlets import addresses

MAX_DEPTH = 3
ENVELOPE = "_source"  # Elasticsearch's name for the article itself

Item = dict[str, Any]


def record(place: str, item: object, reading: Reading) -> Record | BadRow:
    if not isinstance(item, dict):
        return BadRow(place, _("it is not a JSON object"))
    item = _flat(item)
    return reading.record(place, tuple(item), list(item.values()))


def keyed_record(place: str, key: str, item: object, reading: Reading) -> Record | BadRow:
    """The record of an article that is filed under its id or its address."""
    found = record(place, item, reading)
    if isinstance(found, Record) and addresses.host_of(key):
        found.cells.setdefault("url", key)
    return found


def is_article(item: object, reading: Reading) -> bool:
    return isinstance(item, dict) and reading.names_text(tuple(_flat(item)))


def is_plain(item: object, reading: Reading) -> bool:
    """Whether it is surely one article, and no wrapper or table."""
    if not isinstance(item, dict):
        return False
    return str in map(type, map(item.get, reading.text_columns(tuple(item))))


def by_columns(item: Item, reading: Reading) -> Iterator[Item] | None:
    """The rows of a table that is written a column at a time, as pandas does by default."""
    columns = list(item.values())
    if not reading.names_text(tuple(item)):
        return None
    if all(isinstance(column, list) and len(column) == len(columns[0]) > 1 for column in columns):
        return (dict(zip(item, row, strict=True)) for row in zip(*columns, strict=True))
    if all(isinstance(column, dict) and column.keys() == columns[0].keys() for column in columns):
        return ({name: column[key] for name, column in item.items()} for key in columns[0])
    return None


def _flat(item: Item, prefix: str = "", depth: int = 1) -> Item:
    """Flattens nested objects that are not fields into columns, such as "fields.bodyText"."""
    if not prefix and dict not in map(type, item.values()):
        return item
    flat: Item = {}
    for key, value in item.items():
        if isinstance(value, dict) and depth < MAX_DEPTH and key == ENVELOPE:
            flat |= _flat(value, prefix, depth + 1)
        elif isinstance(value, dict) and depth < MAX_DEPTH and not field_named(key):
            flat |= _flat(value, f"{prefix}{key}.", depth + 1)
        else:
            flat[prefix + key] = value
    return flat
