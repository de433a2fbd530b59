"""What else a reader might type: completions, other spellings and aliases."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from typing import Any, Literal

import numpy as np

from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.search.matching import MOST_REFINED, Search, quoted
from analytics.models import Alias, BlockRule, Keyword
from analytics.store import postings, table
from analytics.store.cache import Cache
from analytics.store.scope import Scope, analysed_span
from analytics.store.table import ArticleTable
from analytics.text.keyword_keys import keyword_key, typed_keys
from analytics.text.search_tokens import bare, tokens

KNOWN_KEYWORDS = 20_000
IN_PASSING = 0.25  # a mention in a title or lead, against being among an article's best keywords
LEAST_USES = 1.5
COMPLETIONS = 8
SHORTEST_START = 2
MOST_OFFERED = 6
MOST_TRIED = 12
FEW_MATCHES = 3

_kept = Cache[Any]()
NEAR = 0.75

Kind = Literal["operators", "phrase", "alias", "spelling"]

_BEFORE_LAST_TERM = re.compile(r'(.*(?:[()]|\b(?:AND|OR|NOT) |"[^"]*" | -))?(.*)')


@dataclass(frozen=True)
class Completion:
    keyword: str
    query: str  # what was typed, completed with the keyword


@dataclass(frozen=True)
class Alternative:
    kind: Kind
    search: Search
    articles: int | None  # not counted for a search with very many matches


@dataclass(frozen=True)
class _Known:
    id: int
    text: str
    spaced: str  # " bao kalmaegi "
    accents: tuple[str, ...]  # its tokens


def completions(typed: str) -> list[Completion]:
    """Keywords with a syllable that begins as the last term does, the most used first."""
    before, last = _BEFORE_LAST_TERM.findall(typed)[0]
    wanted = tokens(last)
    start = _spaced(wanted).rstrip()
    span = analysed_span()
    if len(start.strip()) < SHORTEST_START or not span:
        return []
    # The last syllable may still be waiting for its accents; the others are as they were meant.
    accented = {token for token in wanted[:-1] if token != bare(token)}
    fitting = (k for k in known() if start in k.spaced and accented <= set(k.accents))
    found = list(islice(fitting, 20 * COMPLETIONS))
    has_accents = wanted[-1] != bare(wanted[-1])
    found.sort(
        key=lambda k: (has_accents and wanted[-1] not in k.accents, not k.spaced.startswith(start))
    )
    space = " " if before.endswith(")") else ""
    return [
        Completion(one.text, before + space + quoted(one.text))
        for one in _visible(found[: 2 * COMPLETIONS], table.load(Scope.of_days(*span)))
    ][:COMPLETIONS]


def alternatives(articles: ArticleTable, search: Search) -> list[Alternative]:
    """Searches near this one that find some of the table's articles, and not the same ones."""
    matches = search.mask(articles)
    if np.count_nonzero(matches) > MOST_REFINED:
        return [Alternative("phrase", phrase, None)] if (phrase := search.as_phrase()) else []
    offered, seen = [], {matches.tobytes()}
    for kind, text in islice(_rewordings(articles, search, int(matches.sum())), MOST_TRIED):
        if not (other := search.reworded(text)):
            continue
        found = other.mask(articles)
        if found.any() and found.tobytes() not in seen:
            seen.add(found.tobytes())
            offered.append(Alternative(kind, other, int(found.sum())))
    return offered[:MOST_OFFERED]


def other_names(text: str, search: Search, articles: ArticleTable) -> list[str]:
    """The keyword that this text counts as and its other aliases, if these articles use them."""
    keys = set(typed_keys(text))
    rows = list(Alias.objects.values_list("key", "text", "keyword"))
    meant = keys | {keyword_key(keyword) for key, _, keyword in rows if key in keys}
    names = [name for _, *pair in rows if keyword_key(pair[1]) in meant for name in pair[::-1]]
    others = {
        name: search.reworded(quoted(name)) for name in names if keyword_key(name) not in keys
    }
    return [name for name, other in others.items() if other and other.mask(articles).any()]


def _rewordings(articles: ArticleTable, search: Search, count: int) -> Iterator[tuple[Kind, str]]:
    query = search.query
    if query.with_operators:
        yield "operators", query.with_operators
    named = search.reworded(f"name:{quoted(query.plain)}") if query.plain else None
    if named and (named.mask(articles) & ~search.mask(articles)).any():
        yield "alias", named.query.text
    if phrase := search.as_phrase():
        yield "phrase", phrase.query.text
        yield from _reworded_terms(articles, phrase, count)
    # Loose words are more often one name than several; a syllable is respelt only as a last resort.
    if not phrase or count < FEW_MATCHES:
        yield from _reworded_terms(articles, search, count)
    if count < FEW_MATCHES:
        yield "spelling", query.replacing({t: _unaccented(t.text) for t in query.sought})


def _reworded_terms(
    articles: ArticleTable, search: Search, count: int
) -> Iterator[tuple[Kind, str]]:
    query = search.query
    for term in [term for term in query.sought if not term.kinds][:MOST_OFFERED]:
        if names := other_names(term.text, search, articles):
            either = " OR ".join(map(quoted, [term.text, *names]))
            yield "alias", query.replacing({term: either if query.root == term else f"({either})"})
        letters = _spaced(tokens(term.text)).replace(" ", "")
        by_letters = _kept.get("by letters", _known_version(), lambda _: _by_letters())
        lookalikes = list(by_letters.get(letters, []))
        if count < FEW_MATCHES and not lookalikes:
            alike = [key for key in by_letters if key[0] == letters[0]]
            near = get_close_matches(letters, alike, cutoff=NEAR)
            lookalikes = [by_letters[key][0] for key in near]
        elif count >= FEW_MATCHES and not all(any_accents for _, any_accents in term.phrase):
            # Accents were typed and found plenty: offer only other spacing, as ôtô for ô tô.
            lookalikes = [k for k in lookalikes if keyword_key(k.text) == keyword_key(term.text)]
        for one in _visible(lookalikes, articles):
            yield "spelling", query.replacing({term: quoted(one.text)})


def _visible(keywords: list[_Known], articles: ArticleTable) -> list[_Known]:
    held = postings.holders(articles, [keyword.id for keyword in keywords])
    return [keyword for keyword in keywords if len(held.get(keyword.id, ()))]


def _spaced(found: list[str]) -> str:
    return " " + "".join(map(bare, found)).replace("_", " ")


def _unaccented(text: str) -> str:
    return quoted(_spaced(tokens(text)).replace("·", ","))


def known() -> list[_Known]:
    return _kept.get("most used", _known_version(), lambda _: _most_used())


def _known_version() -> object:
    """The version of the most used keywords. It changes with a new keyword, day or block."""
    newest = Keyword.objects.values_list("id", "key").order_by("id").last()
    return newest, analysed_span(), tuple(BlockRule.objects.values_list("id"))


def _most_used() -> list[_Known]:
    """The most used keywords, blocked or not. `_visible` filters them before they are shown."""
    articles = table.unmasked()
    top, head = articles.tally("top"), articles.tally("head")
    every = np.arange(max(len(top.articles), len(head.articles)))
    counts = top.of(every) + IN_PASSING * head.of(every)
    used = np.flatnonzero(counts >= LEAST_USES)
    ids = used[np.argsort(-counts[used], kind="stable")[:KNOWN_KEYWORDS]].tolist()
    texts = keyword_texts(ids)
    return [one for id in ids if (one := _spelt(id, texts[id])).accents]


@lru_cache(maxsize=2 * KNOWN_KEYWORDS)  # every crawl makes a new list of nearly the same
def _spelt(id: int, text: str) -> _Known:
    found = tokens(text)
    return _Known(id, text, _spaced(found), tuple(found))


def _by_letters() -> dict[str, list[_Known]]:
    spelt: dict[str, list[_Known]] = {}
    for one in known():
        spelt.setdefault(one.spaced.replace(" ", ""), []).append(one)
    return spelt
