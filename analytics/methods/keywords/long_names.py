"""Names that take more than one term, because not every syllable has a capital."""

import numpy as np

from analytics.methods.keywords import codes, phrases
from analytics.methods.keywords.mentions import Kind, Mentions, joined, spanning
from analytics.methods.keywords.reading import Text, quoted_titles
from analytics.methods.keywords.terms import Is
from analytics.text.pieces import Shape

LONGEST_INSTITUTION = 6


def headed(text: Text) -> Mentions:
    named = text.after(Is.NAME_HEAD) & (text.has(Is.NAME) | (text.shape >= Shape.CAPITAL))
    named &= ~text.has(Is.OFFICE | Is.ROLE)
    number = (text.shape == Shape.NUMBER) & ~text.before(Is.COUNTED)
    pair = np.flatnonzero(named | (number & text.after(Is.NUMBERED)))
    signed = text.after(Is.NUMBER_SIGN) & np.roll(text.has(Is.NUMBERED), 2)
    triple = np.flatnonzero(signed & (text.shape == Shape.NUMBER))
    start, end = np.concatenate([pair - 1, triple - 2]), np.concatenate([pair, triple]) + 1
    return spanning(text, start, end, Kind.HEADED)


def institutions(text: Text) -> Mentions:
    """Names with a capital on each word, not each syllable: "Bộ Giáo dục và Đào tạo"."""
    name, office = text.has(Is.NAME), text.has(Is.OFFICE)
    titled = (text.shape == Shape.TITLED) & ~name & ~text.has(Is.ROLE | Is.GRAMMAR)
    head = office | text.has(Is.NAME_HEAD)
    head &= text.after(Is.OPENER) | (text.shape >= Shape.TITLED)
    word = titled | (head & np.roll(titled | name, -1))
    short = (text.shape == Shape.ACRONYM) & ~name & ~text.has(Is.GRAMMAR) & np.roll(titled, -1)
    word |= short | (head & np.roll(short, -1))  # "Trường ĐH Sư phạm"
    goes_on = np.roll(titled & ~office & ~text.has(Is.GENERIC), -1) & ~np.roll(name, -2)
    word |= text.has(Is.AND | Is.JOINER) & np.roll(titled, 1) & np.roll(word & office, 2) & goes_on
    word &= ~(np.roll(head & word, -1) & ~head)  # a head begins a new one
    start, end = codes.stretches(word)
    end = end + (name & ~text.has(Is.PERSON))[end]
    # "Tập đoàn Hoa Mai" is better known as "Hoa Mai".
    bare = (end - start == 2) & name[end - 1] & ~text.has(Is.PLACE)[end - 1]
    chosen = (end - start > 1) & (end - start <= LONGEST_INSTITUTION) & ~bare
    chosen &= head[start] | ~text.after(Is.ROLE)[start]  # the "Y tế Nga" of a minister's title
    return spanning(text, start[chosen], end[chosen], Kind.HEADED)


def quoted(text: Text) -> Mentions:
    return spanning(text, *quoted_titles(text), Kind.HEADED)


def known_in_capitals(text: Text, known: np.ndarray) -> Mentions:
    """Finds known keywords in runs of capitals, on which papers differ: "giỗ Tổ Hùng Vương"."""
    capital = text.shape >= Shape.TITLED
    near = np.flatnonzero(sum(np.roll(capital, by) for by in range(-2, 3)))
    atoms = text.terms.syllables(text.term[near])
    at, table = near[atoms.owners()], text.terms.table
    letters, shift, shape = (table[name][atoms.values] for name in ("letters", "shift", "shape"))
    edge = (shape >= Shape.LOWER) & (table["flags"][atoms.values] & Is.GRAMMAR.value == 0)
    is_cut = np.append(np.diff(at, prepend=-1) == 0, False)
    follows = np.append((np.diff(at, prepend=-2) <= 1) & (shape >= Shape.LOWER), False)

    # No cut may strand a syllable ("Đông Nam Á" holds no "Nam Á"), or halve a foreign name.
    linked = is_cut[:-1] & (shape == Shape.CAPITAL) & np.roll(shape == Shape.CAPITAL, 1)
    foreign = is_cut[:-1] & (shape == Shape.FOREIGN) & np.roll(shape == Shape.FOREIGN, 1)
    strands = np.append(foreign | (linked & ~(np.roll(linked, 1) & np.roll(linked, -1))), False)

    start = np.flatnonzero(edge & ~strands[:-1])
    code, has_capital = letters[start], shape[start] >= Shape.TITLED
    found = []
    for length in range(2, LONGEST_INSTITUTION + 1):
        going = follows[start + length - 1]
        start, last = start[going], start[going] + length - 1
        code = code[going] * shift[last] + letters[last]
        has_capital = has_capital[going] | (shape[last] >= Shape.TITLED)
        inner = is_cut[start] | is_cut[last + 1]
        hit = has_capital & edge[last] & ~strands[last + 1] & (inner | (at[start] < at[last]))
        hit &= codes.among(code, known)
        _, example, index = np.unique(code[hit], return_index=True, return_inverse=True)
        terms = [text.terms.joined(atoms.values[n : n + length]) for n in start[hit][example]]
        kind = np.where(inner[hit], Kind.PART, Kind.PHRASE).astype(np.int8)
        term = np.where(inner[hit], np.array(terms, int)[index], -1)
        found.append(Mentions(at[start[hit]], at[last[hit]] + 1, code[hit], kind, term))
    return joined(*found)


def learn_known(text: Text, learned_phrases: np.ndarray) -> np.ndarray:
    several = text.letters[text.has(Is.KEYWORD) & (text.column("syllables") > 1)]
    distinct, count = np.unique(
        np.concatenate([several, institutions(text).code, headed(text).code]), return_counts=True
    )
    return np.union1d(distinct[count >= phrases.MIN_ARTICLES], learned_phrases)
