"""The one door through which an article enters."""

import hashlib
import json
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain, islice
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.db.models.expressions import RawSQL

from common import clock
from common.text import storable
from crawler.models import Article, Import, ImportEdit, Source
from crawler.models.imports import TIME
from crawler.outlets import Outlet, addresses, outlet_for, text
from crawler.outlets.fields import (
    MAX_LENGTHS,
    MAX_TAG_LENGTH,
    MAX_TAGS,
    ArticleFields,
    is_plausible,
)
from crawler.sections import section_for

BATCH = 500  # keeps SQLite's one write lock for tens of milliseconds
ROWS_PER_INSERT = 50  # SQLite keeps each length of statement in memory, with its last values
CONTENT = ("url", "title", "description", "body", "author", "tags", "section_id")

Values = dict[str, Any]  # by Article's field names


class Stored(NamedTuple):
    added: int = 0
    updated: int = 0
    unchanged: int = 0

    def plus(self, other: "Stored") -> "Stored":
        return Stored(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


class Arrival(NamedTuple):
    key: str
    values: Values
    degraded: bool


class Edit(NamedTuple):
    old: Values
    new: Values

    @property
    def fields(self) -> list[str]:
        return [name for name in (*CONTENT, *TIME) if self.old[name] != self.new[name]]


class Changes(NamedTuple):
    """What one batch does to the store."""

    arrived: int
    added: dict[str, Values]  # by key
    edits: list[Edit]
    withheld: list[Edit]  # those that only replacing would make
    days: set[date]  # of the batch's articles, as they are then stored


def store(source: Source, articles: Iterable[ArticleFields], *, polled: bool = False) -> Stored:
    """Add new articles, and update known ones unless expired. One with no text is passed over."""
    stored = Stored()
    for arrivals in _batches(source, articles):
        changes = _write(source, arrivals, None, replace=True, polled=polled)
        added, updated = len(changes.added), len(changes.edits)
        stored = stored.plus(Stored(added, updated, changes.arrived - added - updated))
    return stored


def store_imported(
    source: Source, articles: Iterable[ArticleFields], by: Import | None, *, replace: bool
) -> Iterator[Changes]:
    """Stores an import's rows, only filling gaps unless `replace`. Without `by`, a dry run."""
    for arrivals in _batches(source, articles):
        if by:
            yield _write(source, arrivals, by, replace=replace, polled=False)
        else:
            yield _compare(source, arrivals, None, replace)


def _batches(source: Source, articles: Iterable[ArticleFields]) -> Iterator[list[Arrival]]:
    outlet = outlet_for(source.parser, source.host)
    waiting = iter(articles)
    while batch := list(islice(waiting, BATCH)):
        sections = _section_ids(source, {article.section for article in batch})
        arrivals = []
        for article in batch:
            values: Values = _values(article) | {"section_id": sections.get(article.section)}
            if values["title"] or values["description"] or values["body"]:
                key = _address_key(outlet, values["url"]) or _text_key(values)
                arrivals.append(Arrival(key, values, article.degraded))
        yield _with_former_keys(source, arrivals)


def article_key(source: Source, url: str) -> str:
    """The outlet's id for the article at this address, else a hash of the address."""
    return _address_key(outlet_for(source.parser, source.host), url)


def _address_key(outlet: Outlet, url: str) -> str:
    return url and (outlet.article_id(url) or "address:" + _hash(addresses.identity(url)))


def _text_key(values: Values) -> str:
    # A bare headline ("Giá vàng hôm nay") comes back as a new article; a whole text does not.
    parts = values["title"], values["description"], values["body"] or str(values["day"])
    return "text:" + _hash(unicodedata.normalize("NFC", text.line(" ".join(parts))))


def _hash(value: str) -> str:
    return hashlib.blake2b(value.encode(errors="replace"), digest_size=16).hexdigest()


def _line(value: str, limit: int) -> str:
    return value and text.line(storable(value[:limit]))


def _values(article: ArticleFields) -> Values:
    published = article.published
    if published and not is_plausible(published):
        published = None
    day = published and clock.day_of(published)
    tags = [_line(tag, MAX_TAG_LENGTH) for tag in article.tags[:MAX_TAGS]]
    return {
        "url": addresses.tidy(_line(article.url, MAX_LENGTHS["url"])),
        "title": _line(article.title, MAX_LENGTHS["title"]),
        "description": _line(article.description, MAX_LENGTHS["description"]),
        "body": article.body and text.paragraphs(storable(article.body[: MAX_LENGTHS["body"]])),
        "author": _line(article.author, MAX_LENGTHS["author"]),
        "tags": tags and list(dict.fromkeys(filter(None, tags))),
        "published": published if article.time_known or not day else clock.start_of(day),
        "time_known": bool(published and article.time_known),
        "day": day,
    }


def _section_ids(source: Source, names: set[str]) -> dict[str, int]:
    """Find or create each named section, whatever its case and accents."""
    keys = {name: text.label_key(_line(name, MAX_LENGTHS["section"])) for name in names}
    if not any(keys.values()):
        return {}
    sections = source.sections.order_by("-id").values_list("name", "id")
    known = {text.label_key(name): section_id for name, section_id in sections}
    for name, key in sorted(keys.items()):
        if key and key not in known:
            known[key] = section_for(source, _line(name, MAX_LENGTHS["section"])).id
    return {name: known[key] for name, key in keys.items() if key}


@transaction.atomic
def _write(
    source: Source, arrivals: list[Arrival], by: Import | None, *, replace: bool, polled: bool
) -> Changes:
    # Writers of one source take turns: here on PostgreSQL, at BEGIN IMMEDIATE on SQLite.
    Source.objects.select_for_update(no_key=True).values("id").get(id=source.id)
    changes = _compare(source, arrivals, by, replace)
    _insert(source, changes.added, polled, by)
    for edit in changes.edits:
        Article.objects.filter(id=edit.old["id"], expired=False).update(
            **{name: edit.new[name] for name in edit.fields},
            changed=True,
            revision=F("revision") + 1,
        )
    if by:
        others = (edit for edit in changes.edits if edit.old["imported_by"] != by.id)
        ImportEdit.objects.bulk_create(_noted(edit, by) for edit in others)
    elif len(changes.added) < len(arrivals):
        # The outlet has named these too, so undoing the import that brought them leaves them.
        _known(source, arrivals).exclude(imported_by=None).update(imported_by=None)
    return changes


def _compare(source: Source, arrivals: list[Arrival], by: Import | None, replace: bool) -> Changes:
    rows = _known(source, arrivals).values("id", "key", "expired", "imported_by", *CONTENT, *TIME)
    before = {row["key"]: row for row in sorted(rows, key=lambda row: row["id"])}
    after, withheld = dict(before), []
    categories = dict(source.sections.values_list("id", "category_id")) if before else {}
    for arrival in arrivals:
        if not (old := after.get(arrival.key)):
            after[arrival.key] = arrival.values
            continue
        after[arrival.key] = replaced = _merged(old, arrival, categories)
        # Among the rows of one import, the later revises the earlier.
        is_own = arrival.key not in before or (by and old["imported_by"] == by.id)
        if not (replace or is_own or replaced == old):
            after[arrival.key] = filled = _filled(old, replaced)
            if (edit := Edit(filled, replaced)).fields not in ([], ["url"]):
                withheld.append(edit)
    return Changes(
        arrived=len(arrivals),
        added={key: values for key, values in after.items() if key not in before},
        edits=[Edit(old, after[key]) for key, old in before.items() if after[key] != old],
        withheld=withheld,
        days={values["day"] for values in after.values()} - {None},
    )


def _known(source: Source, arrivals: list[Arrival]) -> QuerySet[Article]:
    # As plain parameters, since the ORM takes longer over each key than the database does.
    keys = [arrival.key for arrival in arrivals] or [""]
    return Article.objects.filter(
        source=source, key__in=RawSQL(", ".join(["%s"] * len(keys)), keys)
    )


def _noted(edit: Edit, by: Import) -> ImportEdit:
    fields = {*edit.fields, *(TIME if set(TIME) & set(edit.fields) else ())}
    return ImportEdit(
        made_by=by,
        article_id=edit.old["id"],
        before={name: edit.old[name] for name in fields},
        written={name: ImportEdit.digest(edit.new, name) for name in fields},
    )


def _with_former_keys(source: Source, arrivals: list[Arrival]) -> list[Arrival]:
    """Gives bare rows the keys of expired articles, whose text made the key and is now gone."""

    def is_bare(values: Values) -> bool:
        return not (values["url"] or values["description"] or values["body"])

    bare = [arrival.values for arrival in arrivals if is_bare(arrival.values)]
    if not bare:
        return arrivals
    days, titles = ({values[name] for values in bare} for name in ("day", "title"))
    on_those_days = Q(expired=True, day__in=days - {None})
    if None in days:
        on_those_days |= Q(expired=True, day=None)
    # Not filtered by source, or SQLite would read all of the source's articles.
    expired = Article.objects.filter(on_those_days, url="", title__in=titles)
    keys = {(s, d, t): key for s, d, t, key in expired.values_list("source", "day", "title", "key")}
    return [
        a._replace(key=keys.get((source.id, a.values["day"], a.values["title"]), a.key))
        if is_bare(a.values)
        else a
        for a in arrivals
    ]


def _merged(old: Values, arrival: Arrival, categories: dict[int, int]) -> Values:
    """Merges an arrival into the stored values. Poorer data never overwrites better."""
    if old.get("expired"):
        return old
    new = arrival.values
    taken = [name for name in CONTENT if new[name] and not (arrival.degraded and old[name])]
    if new["published"] and (not old["time_known"] or (new["time_known"] and not arrival.degraded)):
        taken += TIME
    # An export names an article's category, which says less than the section already known.
    category = categories.get(old["section_id"])
    if category and category == categories.get(new["section_id"]):
        taken = [name for name in taken if name != "section_id"]
    return old | {name: new[name] for name in taken}


def _filled(old: Values, new: Values) -> Values:
    """Takes only what is missing, which includes the hour of a known day."""
    taken = [name for name in CONTENT if not old[name]]
    if not old["day"] or (not old["time_known"] and old["day"] == new["day"]):
        taken += TIME
    return old | {name: new[name] for name in taken}


def _insert(source: Source, articles: dict[str, Values], polled: bool, by: Import | None) -> None:
    """Inserts articles in plain SQL, since `bulk_create` outlasts all the rest of an import."""
    adapt_time = connection.ops.adapt_datetimefield_value
    first_seen = adapt_time(clock.now())
    # Numbers of our own, which are faster written into the statement than bound for each row.
    fixed = {"source_id": source.id, "changed": True, "revision": 1, "polled": polled}
    fixed |= {"imported_by_id": by.id} if by else {}
    rows = [
        values
        | {
            "key": key,
            "first_seen": first_seen,
            "tags": json.dumps(values["tags"]) if values["tags"] else "[]",
            "published": adapt_time(values["published"]),
            "day": values["day"] and values["day"].isoformat(),
        }
        for key, values in articles.items()
    ]
    with connection.cursor() as cursor:
        for start in range(0, len(rows), ROWS_PER_INSERT):
            some = rows[start : start + ROWS_PER_INSERT]
            columns = ", ".join(map(connection.ops.quote_name, [*fixed, *some[0]]))
            one_row = ", ".join([*map(str, fixed.values()), *["%s"] * len(some[0])])
            cursor.execute(
                f"INSERT INTO {Article._meta.db_table} ({columns}) "
                f"VALUES {', '.join([f'({one_row})'] * len(some))}",
                list(chain.from_iterable(map(dict.values, some))),
            )
