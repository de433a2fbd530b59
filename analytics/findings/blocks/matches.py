"""Which articles a written rule matches: a keyword, a phrase, a search or an address."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple, cast

import numpy as np
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from analytics.findings.keywords.queries import stored_keyword
from analytics.findings.search import matching
from analytics.models import Alias, BlockRule, DayKeywords, Keyword
from analytics.store import postings, table
from analytics.text.keyword_keys import keyword_key, typed_keys
from crawler.lookup import source_at
from crawler.models import Article
from crawler.outlets import addresses
from crawler.outlets.fields import MAX_LENGTHS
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
    held = np.zeros(len(articles), bool)
    for keyword, first, last in _keywords(rule):
        start, end = ((day - articles.first_day).days for day in (first, last))
        held |= (
            postings.holding(articles, keyword) & (articles.day >= start) & (articles.day <= end)
        )
    return np.unique(articles.id[held])


def _keywords(rule: BlockRule) -> list[tuple[int, date, date]]:
    """The rule's keyword, and those that it counts as between two dates."""
    aliases = Alias.objects.filter(key__in=typed_keys(rule.text))
    names = [(rule.text, None, None), *aliases.values_list("keyword", "first", "last")]
    found = [
        (keyword, first or date.min, last or date.max)
        for text, first, last in names
        if (keyword := stored_keyword(text))
    ]
    # Expired articles still hold a keyword that has since become an alias of these.
    lasting = list(Alias.objects.filter(first=None, last=None).values_list("key", "keyword"))
    return [
        (id, first, last)
        for keyword, first, last in found
        for former in [[key for key, meant in lasting if keyword_key(meant) == keyword.key]]
        for id in {keyword.pk, *Keyword.objects.filter(key__in=former).values_list("id", flat=True)}
    ]


def on_days(
    rules: Sequence[BlockRule], days: Sequence[date], rewritten: Sequence[int]
) -> dict[int, np.ndarray]:
    """Each written rule's `articles`, now that these days have new keywords and these ids text."""
    stored = DayKeywords.objects.filter(day__in=days).values_list("day", "articles", "held")
    derived = list(stored) if any(rule.kind == Kind.KEYWORD for rule in rules) else []
    ids = np.unique(np.array(rewritten, np.int32))
    by_address = any(rule.kind == Kind.ADDRESS for rule in rules)
    located = _located(Q(id__in=ids.tolist())) if by_address else []
    matches = {}
    for rule in rules:
        if rule.kind == Kind.KEYWORD:
            tried = np.concatenate(
                [ids[:0], *(articles["id"] for _day, articles, _held in derived)]
            )
            found = [
                articles["id"][held.offsets.searchsorted(hits, side="right") - 1]
                for keyword, first, last in _keywords(rule)
                for day, articles, held in derived
                if first <= day <= last
                for hits in [np.flatnonzero(held.values == keyword)]
            ]
        elif rule.kind == Kind.ADDRESS:
            tried, found = ids, [_at_address(rule, located)]
        else:
            tried, found = ids, [_found(rule, ids)]
        matches[rule.pk] = np.unique(np.concatenate([np.setdiff1d(rule.articles, tried), *found]))
    return matches


def twins(rule: BlockRule) -> list[BlockRule]:
    """The other rules with the same subject, whether they block or allow."""
    alike = BlockRule.objects.filter(kind=rule.kind).exclude(pk=rule.pk).defer("articles")
    return [other for other in alike if _subject(other) == _subject(rule)]


def _subject(rule: BlockRule) -> object:
    if rule.kind not in BlockRule.WRITTEN:
        return getattr(rule, f"{rule.kind}_id")
    return identity_of(rule) if rule.kind == Kind.ADDRESS else (rule.text, rule.place)


def query_of(rule: BlockRule) -> matching.Query:
    """Raises `QueryError`. A phrase keeps its accents: "bom" does not block "bơm"."""
    return matching.parse(
        "=" + matching.quoted(rule.text) if rule.kind == Kind.PHRASE else rule.text
    )


def clean_address(text: str) -> str:
    """Without tracking marks, and with a scheme only if one was typed. Raises `ValidationError`."""
    text = text.strip()
    url = addresses.tidy(with_scheme(text)) if len(text) <= MAX_LENGTHS["url"] else ""
    if not addresses.HOST.fullmatch(addresses.host_of(url)) or not url.isprintable() or " " in url:
        raise ValidationError(_("Give a web address, such as example.vn/the-gioi."))
    return url if text == with_scheme(text) else url.removeprefix("https://")


def with_scheme(address: str) -> str:
    return address if re.match(r"\w+://", address) else f"https://{address}"


def identity_of(rule: BlockRule) -> str:
    return addresses.identity(with_scheme(rule.text))


def covers(rule: BlockRule, url: str) -> bool:
    """Whether an address rule would match an article at this address."""
    source = source_at(url)
    key = (source.pk, article_key(source, url)) if source else None
    return bool(len(_at_address(rule, [_Located(0, key, addresses.identity(url))])))


class _Located(NamedTuple):
    id: int
    key: tuple[int, str] | None  # with its source's id
    identity: str


def _located(which: Q) -> list[_Located]:
    rows = Article.objects.filter(which).values_list("id", "source", "key", "url")
    return [_Located(id, (source, key), addresses.identity(url)) for id, source, key, url in rows]


def _own_key(rule: BlockRule) -> tuple[int, str]:
    """That of the article at the rule's address, which outlasts a change of address."""
    url = with_scheme(rule.text)
    source = source_at(url)
    return (source.pk, article_key(source, url)) if source else (0, "")


def _candidates(rule: BlockRule) -> list[_Located]:
    url, (source, key) = with_scheme(rule.text), _own_key(rule)
    part = addresses.path_of(url).rstrip("/") or addresses.host_of(url)
    return _located(Q(url__contains=part) | Q(source=source, key=key))


def _at_address(rule: BlockRule, located: list[_Located]) -> np.ndarray:
    """An address covers itself and all that lies under it; a site covers its subdomains too."""
    own_key, identity = _own_key(rule), identity_of(rule)
    subdomains = r"([^/?]+\.)?" if addresses.HOST.fullmatch(identity) else ""
    under = re.compile(subdomains + re.escape(identity) + "($|[/?&])").match
    return np.array([a.id for a in located if a.key == own_key or under(a.identity)], np.int32)


def _found(rule: BlockRule, ids: np.ndarray) -> np.ndarray:
    return ids[matching.matching_ids(ids, query_of(rule), cast(matching.Fields, rule.place))]
