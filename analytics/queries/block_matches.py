"""Which articles a written rule matches: a keyword, a phrase, a search or an address."""

from collections.abc import Sequence
from datetime import date
from typing import cast

import numpy as np
from django.db.models import Q

from analytics.models import BlockRule, DayKeywords
from analytics.queries import postings, search, table
from analytics.queries.keywords import stored_keyword
from crawler.models import Article, Source
from crawler.outlets import addresses
from crawler.store import article_key

Kind = BlockRule.Kind


def in_archive(rule: BlockRule) -> np.ndarray:
    """Ids, ascending."""
    if rule.kind not in BlockRule.WRITTEN:
        return np.zeros(0, np.int32)
    if rule.kind == Kind.ADDRESS:
        return np.sort(_at_address(rule, _candidates(rule)))
    articles = table.unmasked()
    if rule.kind in BlockRule.SEARCHED:
        return np.unique(_found(rule, articles.id))
    keyword = stored_keyword(rule.text)
    return np.unique(articles.id[postings.holding(articles, keyword.pk) if keyword else []])


def on_days(
    rules: Sequence[BlockRule], days: Sequence[date], rewritten: Sequence[int]
) -> dict[int, np.ndarray]:
    """Each written rule's `articles`, now that these days have new keywords and these ids text."""
    stored = DayKeywords.objects.filter(day__in=days).values_list("articles", "held")
    derived = list(stored) if any(rule.kind == Kind.KEYWORD for rule in rules) else []
    ids = np.unique(np.array(rewritten, np.int32))
    by_address = any(rule.kind == Kind.ADDRESS for rule in rules)
    located = _located(Q(id__in=ids.tolist())) if by_address else []
    matches = {}
    for rule in rules:
        if rule.kind == Kind.KEYWORD:
            keyword = stored_keyword(rule.text)
            tried = np.concatenate([ids, *(articles["id"] for articles, _ in derived)])
            found = [
                articles["id"][held.offsets.searchsorted(hits, side="right") - 1]
                for articles, held in derived
                for hits in [np.flatnonzero(held.values == (keyword.pk if keyword else -1))]
            ]
        elif rule.kind == Kind.ADDRESS:
            tried, found = ids, [_at_address(rule, located)]
        else:
            tried, found = ids, [_found(rule, ids)]
        matches[rule.pk] = np.unique(np.concatenate([np.setdiff1d(rule.articles, tried), *found]))
    return matches


def query_of(rule: BlockRule) -> search.Query:
    """Raises `QueryError`. A phrase keeps its accents: "bom" does not block "bơm"."""
    return search.parse("=" + search.quoted(rule.text) if rule.kind == Kind.PHRASE else rule.text)


def with_scheme(address: str) -> str:
    return address if "://" in address else f"https://{address}"


def covers(address: str, url: str) -> bool:
    """An address covers itself and all that lies under it; a site covers its subdomains too."""
    wanted, given = addresses.identity(with_scheme(address)), addresses.identity(url)
    if "/" not in wanted and "?" not in wanted:
        return f".{addresses.host_of(url)}".endswith(f".{wanted}")
    return given == wanted or given.startswith((f"{wanted}/", f"{wanted}?", f"{wanted}&"))


def keys_at(address: str) -> list[tuple[int, str]]:
    """The source and key of the article at an address, which outlast a change of address."""
    url = with_scheme(address)
    sources = Source.objects.filter(host=addresses.host_of(url))
    return [(source.pk, article_key(source, url)) for source in sources]


Located = list[tuple[int, int, str, str]]  # id, source, key, address


def _located(which: Q) -> Located:
    return list(Article.objects.filter(which).values_list("id", "source", "key", "url"))


def _candidates(rule: BlockRule) -> Located:
    url = with_scheme(rule.text)
    which = Q(url__contains=addresses.path_of(url).rstrip("/") or addresses.host_of(url))
    for source, key in keys_at(url):
        which |= Q(source=source, key=key)
    return _located(which)


def _at_address(rule: BlockRule, located: Located) -> np.ndarray:
    keys = keys_at(rule.text)
    return np.array(
        [id for id, source, key, url in located if (source, key) in keys or covers(rule.text, url)],
        np.int32,
    )


def _found(rule: BlockRule, ids: np.ndarray) -> np.ndarray:
    return ids[search.matching_ids(ids, query_of(rule), cast(search.Fields, rule.place))]
