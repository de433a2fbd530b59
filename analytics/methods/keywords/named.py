"""Makes each person, organisation and place a keyword under its standard form."""

from collections.abc import Sequence

import numpy as np

from analytics.methods.keywords.mentions import Kind, Mentions, joined
from analytics.methods.keywords.reading import Named, Text, covered
from analytics.methods.keywords.terms import BLANK, Is
from analytics.methods.names.in_article import Spelling
from analytics.methods.names.kinds import Kind as NameKind
from analytics.methods.names.variants import is_given_name
from analytics.text.pieces import Shape


def as_named(
    article: np.ndarray,
    start: np.ndarray,
    end: np.ndarray,
    name: np.ndarray,
    standard: Sequence[Spelling],
) -> Named:
    """Packs the names, less non-names and lone given names. `name` holds places in `standard`."""
    kept = np.array([one.kind and not is_given_name(one) for one in standard], bool)[name]
    is_person = np.array([one.kind == NameKind.PERSON for one in standard], bool)
    texts = [one.text for one in standard]
    return Named(article[kept], start[kept], end[kept], name[kept], texts, is_person)


def added(text: Text, found: Mentions, kept_whole: Mentions) -> Mentions:
    """Adds the names to `found`. What merely spells a name, or a piece of it, is UNLISTED."""
    names, size = text.names, len(text.term)
    blanks = np.append(0, np.cumsum(text.term == BLANK)).astype(np.int32)
    names = names.where(blanks[names.end] == blanks[names.start])
    # "Việt Nam" is only a part of "U23 Việt Nam", but "Mỹ nối" is the segmenter's mistake.
    part = ~names.exact & (text.has(Is.NAME)[names.start] | text.has(Is.NAME)[names.end - 1])
    long = (names.end - names.start > 1) & ~names.is_person
    kind = np.select([part, long], [Kind.PART, Kind.HEADED], Kind.NAME).astype(np.int8)
    own = Mentions(names.start, names.end, text.terms.table["code"][names.term], kind, names.term)

    names = names.where(~part)
    within = covered(names.start + 1, names.end, size)  # no edge of a name is before this term
    name_at = np.full(size, -1, np.int32)
    name_at[covered(names.start, names.end, size)] = np.repeat(
        np.arange(len(names.start)), names.end - names.start
    )
    name = name_at[found.start]
    inner = (name >= 0) & (name == name_at[found.end - 1])
    crosses = (within[found.start] | within[found.end]) & ~inner
    # A body's name is whole already: "Chủ nhiệm Tổng cục Chính trị" is a title before one.
    crosses |= ~inner & np.append(names.end - names.start > 1, False)[name_at[found.end - 1]]
    whole = inner & ~within[found.start] & ~within[found.end] & (found.kind != Kind.PART)
    # "Bộ Y tế" holds "y tế" and "Công an Hà Nội" holds "Hà Nội", but no name holds "Trường THPT".
    piece = inner & ~whole & (found.end - found.start > 1) & ~_is_common_phrase(text, found)
    piece |= inner & ~whole & ~within[found.start] & (text.shape[found.start] == Shape.TITLED)
    personal = inner & np.append(names.is_person, False)[name]
    kind = np.where(whole | piece | personal, Kind.UNLISTED, found.kind).astype(np.int8)
    unwanted = crosses | ((kind == Kind.UNLISTED) & (found.kind == Kind.REPEATED))
    return joined(own, found._replace(kind=kind).where(~unwanted), kept_whole)


def _is_common_phrase(text: Text, found: Mentions) -> np.ndarray:
    headed = text.has(Is.OFFICE | Is.NAME_HEAD)[found.start]
    return (found.kind == Kind.PHRASE) & ~headed & (text.shape[found.end - 1] <= Shape.TITLED)
