"""Every place in a text where a keyword may stand: words, names, phrases, and their parts."""

from collections.abc import Iterable
from datetime import date

import numpy as np

from analytics.methods.keywords import codes, fragments, long_names, named, phrases
from analytics.methods.keywords.lexicon import FREEDOM, Lexicon, Rules, Wanted
from analytics.methods.keywords.mentions import Kind, Mentions, inside, joined, spanning
from analytics.methods.keywords.reading import Text, covered
from analytics.methods.keywords.terms import Is
from analytics.text.keyword_keys import keyword_key, letters
from analytics.text.pieces import Belief, Shape

FREE_SHARE = 0.3  # a part that stands alone this often is a word of its own
BOUND_SHARE = 0.08  # one that stands alone less often than this is a fragment
ENOUGH_USES = 10


def find(text: Text, lexicon: Lexicon, rules: Rules) -> Mentions:
    whole = _terms(text, lexicon.freedom)
    found = joined(
        whole,
        _parts(text, whole, lexicon.freedom),
        long_names.headed(text),
        long_names.institutions(text),
        long_names.quoted(text),
        *_phrases(text, lexicon),
        long_names.known_in_capitals(text, lexicon.known),
    )
    del whole  # a sample's mentions take 100 MB, so no copy is kept longer than it is needed
    found = fragments.demoted(found, lexicon.fragments)
    found = _aliased(text, named.added(text, found, _matching(text, rules.kept_whole)), rules)
    found = found.where(_distinct(found, rules))
    return found.where(~_cuts_a_phrase(text, found))


def _distinct(found: Mentions, rules: Rules) -> np.ndarray:
    """The places of those to keep, in reading order. A stretch found in two ways is one mention."""
    kept = np.argsort(-found.kind, kind="stable")
    kept = kept[np.unique(codes.within(found.start, found.code)[kept], return_index=True)[1]]
    kept = kept[~codes.among(found.code[kept], rules.hidden)]
    order = (found.start * 64 - np.minimum(found.end - found.start, 63)) * 8 - found.kind
    return kept[np.argsort(order[kept])]


def _cuts_a_phrase(text: Text, found: Mentions) -> np.ndarray:
    """Which mentions cut a phrase, as "đăng ký quyền" does in "đăng ký quyền sử dụng đất"."""
    size, settled = len(text.term), found.kind >= Kind.PHRASE
    in_phrase = covered(found.start[settled] + 1, found.end[settled], size)
    headed = found.kind == Kind.HEADED
    in_name = covered(found.start[headed] + 1, found.end[headed], size)
    crosses = (in_name[found.start] | in_name[found.end]) & ~inside(found, headed)
    crosses |= in_name[found.start] & text.has(Is.NAME)[found.end - 1]  # "Sư phạm Hà Nội"
    loose = (found.kind == Kind.REPEATED) & (in_phrase[found.start] | in_phrase[found.end])
    return loose | ((found.kind == Kind.PHRASE) & crosses)


def without_split_grammar(text: Text, rules: Rules) -> Text:
    """Blanks the halves of split grammar words, such as the "diễn" of "diễn ra"."""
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


def is_bound(freedom: np.ndarray) -> np.ndarray:
    uses = freedom["alone"] + freedom["inside"]
    return (uses >= ENOUGH_USES) & (freedom["alone"] < BOUND_SHARE * uses)


def is_free(freedom: np.ndarray) -> np.ndarray:
    return freedom["alone"] > FREE_SHARE * (freedom["alone"] + freedom["inside"])


def _terms(text: Text, freedom: np.ndarray) -> Mentions:
    start = np.flatnonzero(text.has(Is.KEYWORD))
    is_name = text.has(Is.NAME)[start]
    code = text.terms.table["code"][text.term[start]]
    found = spanning(text, start, start + 1, Kind.WORD)._replace(code=code)
    found.kind[is_name] = Kind.NAME
    return found.where(is_name | ~codes.among(code, freedom["code"][is_bound(freedom)]))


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
        [True, ~is_bound(known), is_free(known)],
        False,
    )
    alone_here = codes.among(
        codes.within(text.article[start], code),
        np.sort(codes.within(text.article[whole.start], whole.code)),
    )
    found = Mentions(start, start + 1, code, np.full(len(start), Kind.PART, np.int8), part)
    return found.where((believed | alone_here) & (table["flags"][part] & Is.KEYWORD.value != 0))


def _matching(text: Text, texts: Wanted) -> Mentions:
    """Stretches of two or more terms that spell one of these."""
    wanted, prefixes = texts
    joins = (text.shape > Shape.MARK) | text.has(Is.JOINER)
    start = np.flatnonzero(codes.among(text.letters, prefixes))
    code, length = text.letters[start], 1
    found = [spanning(text, start[:0], start[:0], Kind.HEADED)]
    while len(start):
        last = start + length
        code, length = code * text.shift[last] + text.letters[last], length + 1
        matched = start[codes.among(code, wanted) & (text.shape[last] > Shape.MARK)]
        found.append(spanning(text, matched, matched + length, Kind.HEADED))
        going = codes.among(code, prefixes) & joins[last]
        start, code = start[going], code[going]
    return joined(*found)


def _phrases(text: Text, lexicon: Lexicon) -> Iterable[Mentions]:
    ends_badly = text.has(Is.VAGUE) | codes.among(text.letters, lexicon.verbs)
    for length, start, loose in phrases.possible(text):
        found = spanning(text, start, start + length, Kind.REPEATED)
        known = codes.among(found.code, lexicon.phrases)
        found.kind[known] = Kind.PHRASE
        here = codes.within(text.article[start], found.code)
        ordered = np.sort(here)
        repeated = codes.among(here, ordered[1:][ordered[1:] == ordered[:-1]])
        yield found.where(known | (repeated & ~loose & ~ends_badly[found.end - 1]))


def _aliased(text: Text, found: Mentions, rules: Rules) -> Mentions:
    days = np.array([day.toordinal() for day in text.articles.day], np.int64)
    written = codes.code_set(keyword_key(alias.text) for alias in rules.aliases)
    affected = np.flatnonzero(codes.among(found.code, written))
    code, day = found.code[affected], days[text.article[found.start[affected]]]
    for alias in rules.aliases:
        first, last = (alias.first or date.min).toordinal(), (alias.last or date.max).toordinal()
        meant = (code == codes.code_of(keyword_key(alias.text))) & (first <= day) & (day <= last)
        code[meant] = codes.code_of(keyword_key(alias.keyword))
    renamed = affected[(code != found.code[affected]) & (found.kind[affected] != Kind.UNLISTED)]
    found.code[affected] = code
    found.kind[renamed] = np.maximum(found.kind[renamed], Kind.NAME)
    return found
