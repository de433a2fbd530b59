"""Finds the clauses that an outlet repeats whatever the news: its name, credits, slogans."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from analytics.methods.keywords import codes
from analytics.methods.keywords.reading import TITLE, Text, covered
from analytics.methods.keywords.terms import END, Is

MIN_ARTICLES = 8
MIN_DAYS = 4
LONG_CLAUSE = 6  # terms; a shorter one must be in a good share of the outlet's articles
LONGEST_CLAUSE = 100
SHORT_SHARE = 0.02
TITLE_SHARE = 0.1  # "SEA Games 33:" opens many headlines, and is news
LONGEST_CREDIT = 8


def learn(text: Text, hosts: Mapping[int, str]) -> np.ndarray:
    return np.union1d(_repeated_clauses(text), _own_names(text, hosts))


def _own_names(text: Text, hosts: Mapping[int, str]) -> np.ndarray:
    """Names that spell the outlet's host, as "Báo Ban Mai" spells banmai.example."""
    at, name = _names(text)
    distinct, first, count = np.unique(name, return_index=True, return_counts=True)
    distinct, at = distinct[count >= MIN_ARTICLES], at[first[count >= MIN_ARTICLES]]
    own = [
        spells_host(text.terms.texts[term], hosts.get(source, ""))
        for term, source in zip(text.term[at], text.articles.source[text.article[at]], strict=True)
    ]
    return distinct[np.array(own, bool)]


def spells_host(name: str, host: str) -> bool:
    return _bare(name) == _bare(host.split(".")[0])


@lru_cache(maxsize=50_000)
def _bare(name: str) -> str:
    unaccented = unicodedata.normalize("NFD", name.lower().replace("đ", "d"))
    return re.sub("[^a-z0-9]", "", unaccented).removeprefix("bao").removesuffix("online")


def _names(text: Text) -> tuple[np.ndarray, np.ndarray]:
    at = np.flatnonzero(text.has(Is.NAME) & ~text.has(Is.PLACE))
    return at, codes.within(2 * text.articles.source[text.article[at]], text.letters[at])


def _repeated_clauses(text: Text) -> np.ndarray:
    start, end, clause = _clauses(text)
    distinct, first, index, count = np.unique(
        clause, return_index=True, return_inverse=True, return_counts=True
    )
    article = text.article[start]
    days = np.array([day.toordinal() for day in text.articles.day], np.int64)
    _, source, sizes = np.unique(text.articles.source, return_inverse=True, return_counts=True)

    def spread(groups: np.ndarray) -> np.ndarray:
        often = count[index] >= MIN_ARTICLES
        pairs = np.unique(index[often] << 32 | groups[often])
        return np.bincount(pairs >> 32, minlength=len(distinct))

    articles = spread(article)
    start, end = start[first], end[first]
    share = np.where(end - start >= LONG_CLAUSE, 0, SHORT_SHARE)
    share[text.zone[start] == TITLE] = TITLE_SHARE
    needed = np.maximum(MIN_ARTICLES, share * sizes[source[article[first]]])
    dateline = (end - start == 1) & text.has(Is.PLACE)[start]
    return distinct[(articles >= needed) & (spread(days[article]) >= MIN_DAYS) & ~dateline]


def removed(text: Text, boilerplate: np.ndarray) -> Text:
    start, end, clause = _clauses(text)
    known = codes.among(clause, boilerplate)
    # A credit runs from "Ảnh:" to the end of its sentence.
    credit = np.flatnonzero(text.has(Is.COLON) & text.after(Is.CREDIT) & (text.zone != TITLE))
    ends = np.flatnonzero(text.term == END)
    credit_end = ends[ends.searchsorted(credit)]
    short = credit_end - credit <= LONGEST_CREDIT
    at, name = _names(text)
    own = at[codes.among(name, boilerplate)]
    start = np.concatenate([start[known], credit[short] - 1, own])
    end = np.concatenate([end[known], credit_end[short], own + 1])
    return text.blanked(covered(start, end, len(text.term)))


def letters_of(boilerplate: np.ndarray, sources: np.ndarray) -> np.ndarray:
    """A row for each entry: the code of its letters, were it of this or that outlet."""
    groups = np.union1d(2 * sources, 2 * sources + 1)
    return boilerplate[:, None] - codes.within(groups, np.zeros(1, np.uint64))


def _clauses(text: Text) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each clause's start and end, and a code for its letters, its outlet and being a title."""
    start, end = codes.stretches(~text.has(Is.DIVIDER))
    start, end = start[end - start <= LONGEST_CLAUSE], end[end - start <= LONGEST_CLAUSE]
    group = 2 * text.articles.source[text.article[start]] + (text.zone[start] == TITLE)
    return start, end, codes.within(group, text.codes(start, end))
