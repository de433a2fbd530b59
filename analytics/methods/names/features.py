"""What the tagger knows of each syllable, as rows of its table of weights.

A "run" is a stretch of capitalised syllables. Its syllables share what stands around it.
"""

from collections.abc import Iterator

import numpy as np
from numba import njit

from analytics.methods.keywords import codes
from analytics.methods.names import gazetteer
from analytics.methods.names.crf import Chain
from analytics.methods.names.gazetteer import Matches
from analytics.methods.names.syllables import Look, Text

FEATURES = 50
BITS = 18
REACH = 8  # syllables: how far a word such as "Sở" can open a name before its end

_MIX = np.uint64(codes.BASE)
Feature = tuple[np.ndarray, ...]


def near_capitals(text: Text) -> np.ndarray:
    """The syllables that could be in a name, with the neighbours that close it."""
    look = text.facts["look"]
    opens = np.roll(look, 1) == Look.END
    anchor = ((look >= Look.LETTER) & ~(opens & (look == Look.CAPITAL))) | (look == Look.NUMBER)
    # A sentence's first word may be a name of two syllables, "Quốc hội", and a third closes it.
    near = opens | np.roll(opens, 1) | np.roll(opens, 2) | (look == Look.END)
    # After a word such as "Dự báo", a body's name can go on for long in lower case.
    titled = anchor & (np.roll(look, -1) == Look.LOWER) & (np.roll(text.word, -1) == text.word)
    for by in range(-4, 12):
        near |= np.roll(anchor if by <= 4 else titled, by)
    return np.flatnonzero(near)


def of(text: Text, at: np.ndarray, forget: np.ndarray | None = None) -> Chain:
    """The features of the syllables `at`. Training has it `forget` the listed names in places."""
    known = gazetteer.matches(text, gazetteer.names(), with_capital=True)
    cue = gazetteer.matches(text, gazetteer.cues(), with_capital=False)
    town = gazetteer.matches(text, gazetteer.towns(), with_capital=True)
    # The first syllables of "Hội An" and "Đài Loan" do not mean "society" and "station".
    proper = (known.group == gazetteer.PLACES) | (town.group == gazetteer.LANDMARKS)
    meant = ~proper | (cue.tag % 4 != 3) | (np.roll(text.facts["look"], -1) < Look.LETTER)
    cue = Matches(*(column * meant for column in cue))
    if forget is not None:
        known = Matches(*(column * ~forget for column in known))
    hashed = np.empty((FEATURES, len(at)), np.int32)
    for number, parts in zip(
        range(FEATURES), _features(text, at, known, cue, town.tag), strict=True
    ):
        _hash(parts, number + 1, hashed[number])
    closed = (np.diff(at, append=-1) != 1) | (text.facts["look"][at] == Look.END)
    closed |= _prefixes(text, known, cue)[at]
    return Chain(hashed, _joints(text, at), closed)


@njit(cache=True, nogil=True)
def _hash(parts: Feature, number: int, rows: np.ndarray) -> None:
    for at in range(len(rows)):
        code = np.uint64(number << 40)
        for part in parts:
            code = (code + part[at]) * _MIX
        rows[at] = code >> np.uint64(64 - BITS)


def _prefixes(text: Text, known: Matches, cue: Matches) -> np.ndarray:
    """Abbreviations that stand before a name and are no part of it: "HLV", "GDP Việt Nam"."""
    title = (cue.group > 0) & (cue.group <= gazetteer.TITLE_CUES) & (known.group == 0)
    thing = (known.tag == 4 * gazetteer.THINGS + 3) & (np.roll(known.group, -1) == gazetteer.PLACES)
    return (text.facts["look"] == Look.ACRONYM) & (title | thing)


def _joints(text: Text, at: np.ndarray) -> np.ndarray:
    """How each syllable joins the one before. A name seldom ends in a word or amid capitals."""
    look, before = text.facts["look"][at], text.facts["look"][at - 1]
    same_word = text.word[at] == text.word[at - 1]
    capitals = (look >= Look.LETTER) & (before >= Look.LETTER)
    in_dictionary = text.word_forms[text.word[at]] % 2 == 1
    kinds = [
        capitals & same_word,
        capitals,
        same_word & in_dictionary,
        same_word,
        look < Look.LETTER,
    ]
    return np.select(kinds, range(1, 6)).astype(np.int8)


def _features(
    text: Text, at: np.ndarray, known: Matches, cue: Matches, town: np.ndarray
) -> Iterator[Feature]:
    form, look = text.facts["form"].copy(), text.facts["look"].astype(np.uint64)
    word = text.word_forms[text.word]
    begins_word = np.diff(text.word, prepend=-1) > 0
    in_word = 4 * (word % 2) + np.uint64(2) * begins_word + np.roll(begins_word, -1)

    def around(column: np.ndarray) -> list[np.ndarray]:
        """A column's values near each syllable, to be indexed by the distance, from -2 to 2."""
        return [column.take(at + by, mode="wrap") for by in (0, 1, 2, -2, -1)]

    forms, looks, names, cues = map(around, (form, look, known.tag, cue.tag))
    looks3 = 256 * looks[-1] + 16 * looks[0] + looks[1]
    yield (looks3,)
    yield looks3, looks[-2]
    yield looks3, looks[2]
    yield looks3, in_word[at]
    yield forms[0], looks[0]
    yield forms[0], looks3
    for by in (-2, -1, 1, 2):
        yield forms[by], looks[0]
    yield forms[-1], forms[0]
    yield forms[0], forms[1]
    yield word[at], looks[0]
    for part in ("prefix", "suffix", "ending"):
        yield (text.facts[part][at],)

    yield (names[0],)
    yield names[0], looks3
    yield names[0], names[1], looks[0], looks[1]
    yield names[0], names[-1], looks[0], looks[-1]
    yield names[0], cues[-1], looks[0]
    yield town[at], looks3
    yield town[at], cues[-1], cues[0]
    yield cues[0], looks3
    yield cues[0], names[1], town.take(at + 1, mode="wrap"), looks[0]
    yield cues[0], cues[-1], looks[0], looks[-1]
    yield cues[0], cues[1], looks[0], looks[1]

    opener = _opener(look, cue)[at]
    yield opener, looks3
    yield opener, names[0], looks[0]
    yield opener, cues[0], looks[0]
    yield opener, forms[0]
    yield _in_quotes(look, form)[at], looks[0], names[0]
    yield from _of_runs(text, at, form, look, known, cue)


def _opener(look: np.ndarray, cue: Matches) -> np.ndarray:
    """The kind of telling word that last had a capital in this clause: "Sở", "Giải", "Chủ tịch"."""
    place = np.arange(len(look))
    begins = (cue.tag & 2 > 0) & (look >= Look.LETTER) & (cue.group <= gazetteer.OPENING_CUES)
    stops = np.isin(look, (Look.END, Look.MARK, Look.BRACKET, Look.QUOTE))
    lower = look == Look.LOWER
    stops |= lower & np.roll(lower, 1) & np.roll(lower, 2) & np.roll(lower, 3) & np.roll(lower, 4)
    last = np.roll(np.maximum.accumulate(np.where(begins | stops, place, 0)), 1)
    return cue.group[last] * (begins[last] & (place - last <= REACH))


def _in_quotes(look: np.ndarray, form: np.ndarray) -> np.ndarray:
    """Whether the last mark was a quote that opens a few words, as in the title of a film."""
    place, mark = np.arange(len(look)), look < Look.FIGURE
    last = np.maximum.accumulate(np.where(mark, place, 0))
    following = np.minimum.accumulate(np.where(mark, place, place[-1])[::-1])[::-1]
    quoted = (look[last] == Look.QUOTE) & (following - last <= REACH)
    return form[following] * quoted


def _of_runs(
    text: Text, at: np.ndarray, form: np.ndarray, look: np.ndarray, known: Matches, cue: Matches
) -> Iterator[Feature]:
    capital = look >= Look.LETTER
    start, end = codes.stretches(capital)
    # Syllables outside a run take a last, empty one.
    run = np.where(capital, np.cumsum(capital & ~np.roll(capital, 1)) - 1, len(start))
    start, end = np.append(start, len(look) - 1), np.append(end, len(look) - 1)
    before, last, size = start - 1, end - 1, np.minimum(end - start, 5).astype(np.uint64)
    word_before = text.word_forms[text.word[before]] + form[before]
    word_after = text.word_forms[text.word[end]] + form[end]
    pattern = (16 * look[start] + look[last]) * 8 + size
    mine, inside = run[at], capital[at]

    def shared(column: np.ndarray) -> np.ndarray:
        return column[mine] * inside

    from_start = np.minimum(at - start[mine], 3).astype(np.uint64) * inside
    to_end = np.minimum(last[mine] - at, 4).astype(np.uint64) * inside
    own = look[at]
    yield shared(pattern), from_start, to_end
    yield shared(pattern), shared(cue.group[before]), from_start
    yield shared(pattern), shared(cue.group[start]), from_start
    yield shared(pattern), shared(cue.group[last])
    yield shared(known.tag[start]), shared(known.tag[last]), known.tag[at], own
    yield cue.tag[at], to_end, np.minimum(from_start, 1), own
    yield (shared(word_before),)
    yield (shared(word_after),)
    yield shared(word_before), shared(pattern)
    yield shared(form[before]), shared(form.take(before - 1, mode="wrap"))
    yield shared(form[end]), shared(form.take(end + 1, mode="wrap"))
    yield shared(form[start]), np.minimum(from_start, 1)
    yield shared(form[last]), np.minimum(to_end, 1)

    # A title says "Sinner", and the lead "tay vợt Jannik Sinner".
    echo, lower = _echoes(text, form, look, cue.group[before][run] > 0, size[run])
    other, heard = run[echo[at]], (echo[at] != at) & inside
    yield heard * cue.group[before][other], heard * pattern[other], own
    yield heard * word_before[other], own
    yield heard * word_after[other], own
    yield heard * known.tag[echo[at]], heard * cue.group[start][other], known.tag[at]
    yield lower[at] * own, heard.astype(np.uint64), look[at - 1], known.tag[at]


def _echoes(
    text: Text, form: np.ndarray, look: np.ndarray, cued: np.ndarray, size: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each capitalised syllable: its most telling other place in the article, or else its own,
    and whether the article also has it in lower case."""
    here = codes.within(text.article, form)
    capitals = np.flatnonzero(look >= Look.LETTER)
    telling = 2 * (look[capitals - 1] != Look.END) + 4 * cued[capitals] + (size[capitals] > 1)
    order = capitals[np.lexsort((-telling, here[capitals]))]
    is_best = np.append(True, here[order[1:]] != here[order[:-1]])[: len(order)]
    place = np.arange(len(order))
    best = np.maximum.accumulate(np.where(is_best, place, 0))
    has_second = ~np.append(is_best[1:], True)[: len(order)]
    echo, lower = np.arange(len(look)), np.zeros(len(look), bool)
    echo[order] = order[np.where(is_best & has_second, place + 1, best)]
    plain = np.sort(here[(look == Look.LOWER) | (look == Look.FOREIGN_LOWER)])
    lower[capitals] = codes.among(here[capitals], plain)
    return echo, lower
