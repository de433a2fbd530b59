"""Every place in a text where a keyword may stand: words, names, phrases, and their parts."""

from collections.abc import Iterable
from datetime import date
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from analytics.methods.keywords import codes, phrases
from analytics.methods.keywords.lexicon import FREEDOM, Lexicon, Rules, Wanted
from analytics.methods.keywords.reading import Text, covered
from analytics.methods.keywords.terms import Is
from analytics.text.keyword_keys import keyword_key, letters
from analytics.text.pieces import Belief, Shape

FREE_SHARE = 0.3  # a part that stands alone this often is a word of its own
BOUND_SHARE = 0.08  # one that stands alone less often than this is a fragment
ENOUGH_USES = 10
LONGEST_QUOTED = 5
LONGEST_INSTITUTION = 6


class Kind(IntEnum):
    """Where a keyword is found in several ways, the last of these describes it."""

    REPEATED = 0  # a run of words that is a phrase only in this article, which repeats it
    PART = 1
    WORD = 2
    PHRASE = 3
    NAME = 4
    HEADED = 5  # "bão Bualoi", "quốc lộ 1", a title in quotes, or a phrase set by an admin


class Mentions(NamedTuple):
    start: np.ndarray
    end: np.ndarray
    code: np.ndarray
    kind: np.ndarray
    term: np.ndarray  # for a part; otherwise -1

    def where(self, chosen: np.ndarray) -> "Mentions":
        return Mentions(*(column[chosen] for column in self))


def find(text: Text, lexicon: Lexicon, rules: Rules) -> Mentions:
    whole = _terms(text, lexicon.freedom)
    found = _joined(
        whole,
        _parts(text, whole, lexicon.freedom),
        _headed(text),
        _institutions(text),
        _quoted(text),
        _matching(text, rules.kept_whole),
        *_phrases(text, lexicon),
        _known_in_capitals(text, lexicon.known),
    )
    # One stretch may be found in two ways, and is one mention.
    found = found.where(np.argsort(-found.kind, kind="stable"))
    _, first = np.unique(codes.within(found.start, found.code), return_index=True)
    found = _aliased(text, found.where(first), rules)
    found = found.where(~codes.among(found.code, rules.hidden))
    found = found.where(np.argsort(found.start * 64 - np.minimum(found.end - found.start, 63)))
    return found.where(~_cuts_a_phrase(found, len(text.term)))


def inside(found: Mentions, outer: np.ndarray) -> np.ndarray:
    """Which mentions lie within one of the `outer`. They come in order, the longer first."""
    reach = np.maximum.accumulate(np.where(outer, found.end, 0))
    return np.concatenate([[0], reach])[:-1] >= found.end


def _cuts_a_phrase(found: Mentions, size: int) -> np.ndarray:
    """In "đăng ký quyền sử dụng đất", "đăng ký quyền" is a fragment however often it comes."""
    settled = found.kind >= Kind.PHRASE
    joined = covered(found.start[settled] + 1, found.end[settled], size)
    named = found.kind == Kind.HEADED
    in_name = covered(found.start[named] + 1, found.end[named], size)
    crosses = (in_name[found.start] | in_name[found.end]) & ~inside(found, named)
    loose = (found.kind == Kind.REPEATED) & (joined[found.start] | joined[found.end])
    return loose | ((found.kind == Kind.PHRASE) & crosses)


def without_split_grammar(text: Text, rules: Rules) -> Text:
    """The segmenter may cut "diễn ra" in two, and the "diễn" left over is no keyword."""
    found = _matching(text, rules.grammar)
    split = covered(found.start, found.end, len(text.term))
    return text.blanked(split & ~text.has(Is.GRAMMAR | Is.NAME))


def learn_freedom(text: Text) -> np.ndarray:
    terms = text.terms
    counts = np.bincount(text.term[text.has(Is.KEYWORD | Is.VAGUE | Is.GRAMMAR)])
    used = np.flatnonzero(counts)
    is_name = terms.table["flags"][used] & Is.NAME.value != 0
    owner, part, _ = terms.parts(used[is_name])
    inner, uses = terms.table["code"][part].tolist(), counts[used[is_name][owner]].tolist()
    for word in used[~is_name & (terms.table["syllables"][used] > 1)].tolist():
        for syllable in terms.texts[word].split():
            inner.append(codes.code_of(letters(syllable)))
            uses.append(counts[word])
    table = codes.tally(
        FREEDOM,
        np.concatenate([terms.table["code"][used], np.array(inner, np.uint64)]),
        alone=np.concatenate([counts[used], np.zeros(len(inner))]),
        inside=np.concatenate([np.zeros(len(used)), uses]),
    )
    return table[table["inside"] > 0]


def _mentions(text: Text, start: np.ndarray, end: np.ndarray, kind: Kind) -> Mentions:
    size = len(start)
    return Mentions(
        start, end, text.codes(start, end), np.full(size, kind, np.int8), np.full(size, -1)
    )


def _joined(*found: Mentions) -> Mentions:
    return Mentions(*map(np.concatenate, zip(*found, strict=True)))


def _is_bound(freedom: np.ndarray) -> np.ndarray:
    uses = freedom["alone"] + freedom["inside"]
    return (uses >= ENOUGH_USES) & (freedom["alone"] < BOUND_SHARE * uses)


def _terms(text: Text, freedom: np.ndarray) -> Mentions:
    start = np.flatnonzero(text.has(Is.KEYWORD))
    is_name = text.has(Is.NAME)[start]
    code = text.terms.table["code"][text.term[start]]
    found = _mentions(text, start, start + 1, Kind.WORD)._replace(code=code)
    found.kind[is_name] = Kind.NAME
    return found.where(is_name | ~codes.among(code, freedom["code"][_is_bound(freedom)]))


def _parts(text: Text, whole: Mentions, freedom: np.ndarray) -> Mentions:
    table = text.terms.table
    long = whole.start[(table["syllables"][text.term[whole.start]] > 1)]
    long = long[~text.has(Is.IN_DICTIONARY)[long]]
    owner, part, belief = text.terms.parts(text.term[long])
    table = text.terms.table  # the parts may have made it grow
    start, code = long[owner], table["code"][part]
    known = codes.look_up(freedom, code)
    believed = np.select(
        [belief == Belief.SURE, belief == Belief.LIKELY, belief == Belief.POSSIBLE],
        [True, ~_is_bound(known), known["alone"] > FREE_SHARE * (known["alone"] + known["inside"])],
        False,
    )
    alone_here = codes.among(
        codes.within(text.article[start], code),
        np.sort(codes.within(text.article[whole.start], whole.code)),
    )
    found = Mentions(start, start + 1, code, np.full(len(start), Kind.PART, np.int8), part)
    return found.where((believed | alone_here) & (table["flags"][part] & Is.KEYWORD.value != 0))


def _headed(text: Text) -> Mentions:
    named = text.after(Is.NAME_HEAD) & (text.has(Is.NAME) | (text.shape >= Shape.CAPITAL))
    named &= ~text.has(Is.OFFICE | Is.ROLE)
    number = (text.shape == Shape.NUMBER) & ~text.before(Is.COUNTED)
    pair = np.flatnonzero(named | (number & text.after(Is.NUMBERED)))
    signed = text.after(Is.NUMBER_SIGN) & np.roll(text.has(Is.NUMBERED), 2)
    triple = np.flatnonzero(signed & (text.shape == Shape.NUMBER))
    start, end = np.concatenate([pair - 1, triple - 2]), np.concatenate([pair, triple]) + 1
    return _mentions(text, start, end, Kind.HEADED)


def _institutions(text: Text) -> Mentions:
    """Names with a capital on each word, not each syllable: "Bộ Giáo dục và Đào tạo"."""
    name, office = text.has(Is.NAME), text.has(Is.OFFICE)
    titled = (text.shape == Shape.TITLED) & ~name & ~text.has(Is.ROLE | Is.GRAMMAR)
    head = office | text.has(Is.NAME_HEAD)
    head &= text.after(Is.OPENER) | (text.shape >= Shape.TITLED)
    word = titled | (head & np.roll(titled | name, -1))
    goes_on = np.roll(titled & ~office & ~text.has(Is.GENERIC), -1) & ~np.roll(name, -2)
    word |= text.has(Is.AND | Is.JOINER) & np.roll(titled, 1) & np.roll(word & office, 2) & goes_on
    word &= ~(np.roll(head & word, -1) & ~head)  # a head begins a new one
    start, end = codes.stretches(word)
    end = end + (name & ~text.has(Is.PERSON))[end]
    # "Tập đoàn Hoa Mai" is better known as "Hoa Mai".
    bare = (end - start == 2) & name[end - 1] & ~text.has(Is.PLACE)[end - 1]
    chosen = (end - start > 1) & (end - start <= LONGEST_INSTITUTION) & ~bare
    return _mentions(text, start[chosen], end[chosen], Kind.HEADED)


def _known_in_capitals(text: Text, known: np.ndarray) -> Mentions:
    """Papers disagree on capitals, which moves the edges of names: "giỗ Tổ Hùng Vương"."""
    capital = text.shape >= Shape.TITLED
    near = np.flatnonzero(sum(np.roll(capital, by) for by in range(-2, 3)))
    atoms = text.terms.syllables(text.term[near])
    at, table = near[atoms.owners()], text.terms.table
    letters, shift, shape = (table[name][atoms.values] for name in ("letters", "shift", "shape"))
    edge = (shape >= Shape.LOWER) & (table["flags"][atoms.values] & Is.GRAMMAR.value == 0)
    is_cut = np.append(np.diff(at, prepend=-1) == 0, False)
    follows = np.append((np.diff(at, prepend=-2) <= 1) & (shape >= Shape.LOWER), False)

    start = np.flatnonzero(edge)
    code, has_capital = letters[start], shape[start] >= Shape.TITLED
    found = []
    for length in range(2, LONGEST_INSTITUTION + 1):
        going = follows[start + length - 1]
        start, last = start[going], start[going] + length - 1
        code = code[going] * shift[last] + letters[last]
        has_capital = has_capital[going] | (shape[last] >= Shape.TITLED)
        inner = is_cut[start] | is_cut[last + 1]
        hit = has_capital & edge[last] & (inner | (at[start] < at[last])) & codes.among(code, known)
        _, example, index = np.unique(code[hit], return_index=True, return_inverse=True)
        terms = [text.terms.joined(atoms.values[n : n + length]) for n in start[hit][example]]
        kind = np.where(inner[hit], Kind.PART, Kind.PHRASE).astype(np.int8)
        term = np.where(inner[hit], np.array(terms, int)[index], -1)
        found.append(Mentions(at[start[hit]], at[last[hit]] + 1, code[hit], kind, term))
    return _joined(*found)


def learn_known(text: Text, learned_phrases: np.ndarray) -> np.ndarray:
    several = text.letters[text.has(Is.KEYWORD) & (text.column("syllables") > 1)]
    distinct, count = np.unique(
        np.concatenate([several, _institutions(text).code, _headed(text).code]), return_counts=True
    )
    return np.union1d(distinct[count >= phrases.MIN_ARTICLES], learned_phrases)


def _quoted(text: Text) -> Mentions:
    """The titles of films, songs and shows, of which only the first word has a capital."""
    start, end = codes.stretches(text.shape >= Shape.NUMBER)
    quote = text.has(Is.QUOTE)
    titled = np.isin(text.shape[start], (Shape.TITLED, Shape.CAPITAL)) | text.has(Is.NAME)[start]
    chosen = quote[start - 1] & quote[end] & titled & (text.shape[start - 2] == Shape.LOWER)
    chosen &= (end - start > 1) & (end - start <= LONGEST_QUOTED)
    return _mentions(text, start[chosen], end[chosen], Kind.HEADED)


def _matching(text: Text, texts: Wanted) -> Mentions:
    """Stretches of two or more terms that spell one of these."""
    wanted, prefixes = texts
    joins = (text.shape > Shape.MARK) | text.has(Is.JOINER)
    start = np.flatnonzero(codes.among(text.letters, prefixes))
    code, length = text.letters[start], 1
    found = [_mentions(text, start[:0], start[:0], Kind.HEADED)]
    while len(start):
        last = start + length
        code, length = code * text.shift[last] + text.letters[last], length + 1
        matched = start[codes.among(code, wanted) & (text.shape[last] > Shape.MARK)]
        found.append(_mentions(text, matched, matched + length, Kind.HEADED))
        going = codes.among(code, prefixes) & joins[last]
        start, code = start[going], code[going]
    return _joined(*found)


def _phrases(text: Text, lexicon: Lexicon) -> Iterable[Mentions]:
    ends_badly = text.has(Is.VAGUE) | codes.among(text.letters, lexicon.verbs)
    for length, start, loose in phrases.possible(text):
        found = _mentions(text, start, start + length, Kind.REPEATED)
        known = codes.among(found.code, lexicon.phrases)
        found.kind[known] = Kind.PHRASE
        here = codes.within(text.article[start], found.code)
        ordered = np.sort(here)
        repeated = codes.among(here, ordered[1:][ordered[1:] == ordered[:-1]])
        yield found.where(known | (repeated & ~loose & ~ends_badly[found.end - 1]))


def _aliased(text: Text, found: Mentions, rules: Rules) -> Mentions:
    days = np.array([day.toordinal() for day in text.articles.day], np.int64)
    original = found.code.copy()
    written = codes.code_set(keyword_key(alias.text) for alias in rules.aliases)
    affected = np.flatnonzero(codes.among(found.code, written))
    code, day = found.code[affected], days[text.article[found.start[affected]]]
    for alias in rules.aliases:
        first, last = (alias.first or date.min).toordinal(), (alias.last or date.max).toordinal()
        meant = (code == codes.code_of(keyword_key(alias.text))) & (first <= day) & (day <= last)
        code[meant] = codes.code_of(keyword_key(alias.keyword))
    found.code[affected] = code
    renamed = found.code != original
    found.kind[renamed] = np.maximum(found.kind[renamed], Kind.NAME)
    return found
