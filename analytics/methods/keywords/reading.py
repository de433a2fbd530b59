"""Turns segmented articles into sequences of terms, in which each name is one term."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

import numpy as np

from analytics.methods.keywords import codes
from analytics.methods.keywords.lexicon import CASING
from analytics.methods.keywords.terms import BLANK, END, Is, Terms
from analytics.methods.rows import Rows
from analytics.text.pieces import Shape

TITLE, LEAD, BODY = range(3)
SHORT_LEAD, LONG_LEAD = 20, 80  # words
LONGEST_TITLE = 7
_EVERYDAY_PLACES = codes.code_set(["anh", "ý", "áo"])


class Named(NamedTuple):
    """Where articles name a person, an organisation or a place, in reading order."""

    article: np.ndarray
    start: np.ndarray  # in letters and digits since the article began
    end: np.ndarray
    name: np.ndarray  # for `texts` and `is_person`
    texts: Sequence[str]  # the standard forms
    is_person: np.ndarray


class NameSpans(NamedTuple):
    """The same, as stretches of terms."""

    start: np.ndarray
    end: np.ndarray
    exact: np.ndarray  # its terms hold no other letters
    is_person: np.ndarray
    term: np.ndarray  # of the standard form

    def where(self, chosen: np.ndarray) -> "NameSpans":
        return NameSpans(*(column[chosen] for column in self))


class Articles(NamedTuple):
    """Word ids of title, lead and body, with a 0 after every sentence."""

    words: Rows
    title_end: np.ndarray
    lead_end: np.ndarray
    source: np.ndarray
    day: Sequence[date]
    named: Named


@dataclass(frozen=True)
class Text:
    """All the articles end to end, with one entry a term. The last term is always END."""

    terms: Terms
    articles: Articles
    term: np.ndarray
    article: np.ndarray
    zone: np.ndarray
    names: NameSpans

    def column(self, name: str) -> np.ndarray:
        return np.ascontiguousarray(self.terms.table[name][: len(self.terms.texts)])[self.term]

    @cached_property
    def flags(self) -> np.ndarray:
        return self.column("flags")

    @cached_property
    def shape(self) -> np.ndarray:
        return self.column("shape")

    @cached_property
    def letters(self) -> np.ndarray:
        return self.column("letters")

    @cached_property
    def shift(self) -> np.ndarray:
        return self.column("shift")

    def has(self, flags: Is) -> np.ndarray:
        return self.flags & flags.value != 0

    def after(self, flags: Is) -> np.ndarray:
        return np.roll(self.has(flags), 1)

    def before(self, flags: Is) -> np.ndarray:
        return np.roll(self.has(flags), -1)

    def codes(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        return codes.of_spans(self.letters, self.shift, start, end)

    def spellings(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """Like `codes`, but equal only for stretches that are written alike."""
        shift = np.broadcast_to(np.uint64(codes.BASE), self.term.shape)
        return codes.of_spans(self.term.astype(np.uint64), shift, start, end)

    def blanked(self, mask: np.ndarray) -> "Text":
        return replace(self, term=np.where(mask & (self.term != END), BLANK, self.term))


class Pieces(NamedTuple):
    """Text before its names are put together."""

    text: Text
    glued: np.ndarray  # the segmenter had it in one word with the piece before


def cut(terms: Terms, articles: Articles) -> Pieces:
    words = articles.words
    owners, places = words.owners(), words.places()
    zone = (places >= articles.title_end[owners]).astype(np.int8)
    zone += places >= _lead_ends(articles)[owners]
    pieces = terms.of_words(words.values)
    word = pieces.owners()
    names = _name_spans(terms, articles.named, pieces.values, owners[word])
    text = Text(terms, articles, pieces.values, owners[word], zone[word], names)
    return Pieces(text, pieces.places() > 0)


def _name_spans(terms: Terms, named: Named, term: np.ndarray, article: np.ndarray) -> NameSpans:
    standard = np.array([terms.of_name(text) for text in named.texts], np.int32)
    letters = np.append(0, terms.table["size"][term].cumsum(dtype=np.int64))
    origin = letters[article.searchsorted(named.article)]
    first, last = origin + named.start, origin + named.end
    start, end = letters.searchsorted(first, "right") - 1, letters.searchsorted(last)
    # An article that was edited or emptied since it was tagged may have become shorter.
    there = (start < end) & (end < article.searchsorted(named.article, "right"))
    there &= np.append(True, start[1:] >= np.maximum.accumulate(end * there)[:-1])[: len(start)]
    start, end, name = start[there], end[there], named.name[there]
    exact = (letters[start] == first[there]) & (letters[end] == last[there])
    return NameSpans(start, end, exact, named.is_person[name], standard[name])


def _lead_ends(articles: Articles) -> np.ndarray:
    """Where each lead ends. Without one, the first sentence serves, or the first two if short."""
    ends = articles.lead_end.copy()
    for article in np.flatnonzero(ends == articles.title_end).tolist():
        body = articles.words.row(article)[ends[article] :][:LONG_LEAD]
        stops = [*(np.flatnonzero(body == 0) + 1), len(body), len(body)]
        ends[article] += stops[0] if stops[0] >= SHORT_LEAD else stops[1]
    return ends


def learn_casing(pieces: Pieces) -> np.ndarray:
    text = pieces.text
    start, end = _runs(text)
    inner = ~text.after(Is.OPENER)[start]
    capital = text.shape >= Shape.TITLED
    titled = (text.shape == Shape.TITLED) & ~(np.roll(capital, 1) | np.roll(capital, -1))
    named = np.concatenate(
        [text.codes(start[inner], end[inner]), text.letters[titled & ~text.after(Is.OPENER)]]
    )
    counts = np.bincount(text.term[text.shape == Shape.LOWER])
    plain = np.flatnonzero(counts)
    return codes.tally(
        CASING,
        np.concatenate([named, text.terms.table["letters"][plain]]),
        named=np.concatenate([np.ones(len(named)), np.zeros(len(plain))]),
        plain=np.concatenate([np.zeros(len(named)), counts[plain]]),
    )


def casing_verdicts(casing: np.ndarray) -> list[np.ndarray]:
    """Whether it is a name ever, a third of the time, half the time, and mostly."""
    named, plain = casing["named"], casing["plain"]
    return [named > 0, 2 * named >= plain, named >= plain, named > plain]


def join_names(pieces: Pieces, casing: np.ndarray) -> Text:
    text = _without_opening_capitals(pieces, casing)
    start, end = _runs(text)
    names = text.terms.of_runs(
        text.spellings(start, end), lambda run: text.term[start[run] : end[run]]
    )
    # A run has at least as many pieces as names, so its names can take the first places.
    term, kept = text.term.copy(), ~covered(start, end, len(text.term))
    places = start[names.owners()] + names.places()
    term[places], kept[places] = names.values, True
    term, article = term[kept], text.article[kept]
    spans = _name_spans(text.terms, text.articles.named, term, article)
    text = replace(text, term=term, article=article, zone=text.zone[kept], names=spans)
    return text.blanked(_given_names(text))


def covered(start: np.ndarray, end: np.ndarray, size: int) -> np.ndarray:
    depth = np.bincount(start, minlength=size + 1) - np.bincount(end, minlength=size + 1)
    return depth.cumsum()[:size] > 0


def quoted_titles(text: Text) -> tuple[np.ndarray, np.ndarray]:
    """The titles of films, songs and shows, of which only the first word has a capital."""
    start, end = codes.stretches(text.shape >= Shape.NUMBER)
    chosen = (
        text.has(Is.QUOTE)[start - 1] & text.after(Is.WORK)[start - 1] & text.has(Is.QUOTE)[end]
    )
    chosen &= (
        (text.shape[start] >= Shape.TITLED) & (end - start > 1) & (end - start <= LONGEST_TITLE)
    )
    return start[chosen], end[chosen]


def _runs(text: Text) -> tuple[np.ndarray, np.ndarray]:
    """Stretches of capitalised syllables, with the numbers that belong to them: "iPhone 17"."""
    inside = text.shape >= Shape.CAPITAL
    start, end = codes.stretches(inside)
    numbered = text.shape[end] == Shape.NUMBER
    start, end = start[numbered], end[numbered]
    following = text.term[end + 1]
    counts = text.has(Is.COUNTED)[end + 1] | np.array(
        [text.terms.texts[term] == "%" for term in following.tolist()], bool
    )
    # After a Vietnamese name a number is mostly an age or an amount: "Hà Nội 5 ngày".
    vietnamese = (text.shape[end - 1] == Shape.CAPITAL) & (text.shape[end - 2] == Shape.CAPITAL)
    inside[end[~(counts | vietnamese | text.has(Is.PLACE | Is.GRAMMAR)[end - 1])]] = True
    # A person's name has a run of its own, and so has each of two names in a row.
    names = text.names
    cuts = np.zeros(len(inside) + 1, bool)
    cuts[names.start[names.is_person]] = cuts[names.end[names.is_person]] = True
    cuts[np.intersect1d(names.start, names.end, assume_unique=True)] = True
    joins = np.append(inside & np.roll(inside, 1), False) & ~cuts
    return np.flatnonzero(inside & ~joins[:-1]), np.flatnonzero(inside & ~joins[1:]) + 1


def _without_opening_capitals(pieces: Pieces, casing: np.ndarray) -> Text:
    """Lower-cases each word that has its capital only because it opens a sentence."""
    text = pieces.text
    opens = text.after(Is.OPENER)
    start, end = _runs(text)
    runs = text.codes(start, end)
    here, opening = codes.within(text.article[start], runs), opens[start]
    in_article = codes.among(here[opening], np.sort(here[~opening]))
    start, end = start[opening], end[opening]
    first = codes.look_up(casing, text.letters[start])
    is_name = np.where(
        end - start == 1,
        _opens_with_short_name(text, start, first),
        _opens_with_long_name(pieces, start, end, first)
        | casing_verdicts(codes.look_up(casing, runs[opening]))[0],
    )
    opens[start[is_name | in_article | (text.shape[start] == Shape.ACRONYM)]] = False
    opens[quoted_titles(text)[0]] = False
    opens[text.names.start[text.shape[text.names.start] >= Shape.CAPITAL]] = False
    return replace(text, term=np.where(opens, text.column("lower"), text.term))


def _opens_with_short_name(text: Text, start: np.ndarray, casing: np.ndarray) -> np.ndarray:
    _ever, often, half, mostly = casing_verdicts(casing)
    place, foreign = text.has(Is.PLACE)[start], text.shape[start] == Shape.FOREIGN
    usual = mostly | (place & half) | (foreign & often)
    # "Anh" and "Ý" are countries in a headline, unless the article also says "he" or "idea".
    lower = np.flatnonzero(
        (text.shape == Shape.LOWER) & codes.among(text.letters, _EVERYDAY_PLACES)
    )
    also_lower = codes.among(
        codes.within(text.article[start], text.letters[start]),
        np.sort(codes.within(text.article[lower], text.letters[lower])),
    )
    everyday = np.isin(text.letters[start], _EVERYDAY_PLACES)
    headline = place & (text.zone[start] == TITLE) & ~also_lower
    return headline | (usual & ~(place & everyday))


def _opens_with_long_name(
    pieces: Pieces, start: np.ndarray, end: np.ndarray, casing: np.ndarray
) -> np.ndarray:
    """Is the first syllable a part of it, as in "Hà Nội", or not, as in "Tại Hà Nội"?"""
    text, second = pieces.text, start + 1
    everyday = text.has(Is.GRAMMAR | Is.VAGUE | Is.HONORIFIC | Is.NAME_HEAD)[start]
    everyday &= ~text.has(Is.SURNAME)[start]
    _ever, often, _half, _mostly = casing_verdicts(casing)
    foreign = (text.shape[start] == Shape.FOREIGN) & ((text.shape[second] > Shape.CAPITAL) | often)
    pair = (end - start == 2) & ~text.has(Is.HONORIFIC)[start]
    vietnamese = (text.shape[second] == Shape.CAPITAL) & (
        text.has(Is.SURNAME)[start]
        | (pieces.glued[second] & (pair | ~everyday))
        | (pair & ~everyday & ~text.has(Is.PLACE)[second])
    )
    return vietnamese | ((foreign | text.has(Is.PLACE)[start]) & ~everyday)


def _given_names(text: Text) -> np.ndarray:
    """Where "Đức" or "Nga" is a person: after "ông", or in an article that has the full name."""
    doubtful = np.flatnonzero(text.has(Is.PLACE) & (text.shape == Shape.CAPITAL))
    people = np.flatnonzero(text.has(Is.PERSON))
    given = codes.within(text.article[people], text.terms.table["given_name"][text.term[people]])
    mask = np.zeros(len(text.term), bool)
    mask[doubtful] = text.after(Is.HONORIFIC)[doubtful] | np.isin(
        codes.within(text.article[doubtful], text.letters[doubtful]), given
    )
    return mask
