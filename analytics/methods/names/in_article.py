"""Tells which of an article's spellings mean one thing: "Sinner" and "Jannik Sinner"."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from analytics.methods.names import forms
from analytics.methods.names.forms import Form, form_of
from analytics.methods.names.kinds import Kind

MOST_COMPARED = 300  # names of an article; a list of winners may have thousands

_SHORTENS: dict[int, Callable[[Form, Form], bool]] = {
    Kind.PERSON: forms.shortens_person,
    Kind.ORGANISATION: forms.shortens_organisation,
}


class Spelling(NamedTuple):
    text: str
    kind: int


def fullest(mentions: Sequence[Spelling], bracketed: Sequence[int] = ()) -> list[Spelling]:
    """For each mention, the article's fullest spelling of the same name.

    `bracketed` holds the places of the mentions that stand in brackets right after the one before.
    """
    if len(mentions) < 2:
        return list(mentions)
    best = _by_key(mentions)
    if not any(name.kind in _SHORTENS for name in mentions):
        return [best[mention] for mention in mentions]
    distinct = sorted(dict.fromkeys(best.values()), key=_size, reverse=True)
    longer = {
        best[mentions[place]]: best[mentions[place - 1]]
        for place in bracketed
        if _abbreviates(best[mentions[place]], best[mentions[place - 1]])
    }
    full: list[tuple[Spelling, Form]] = []
    for name in distinct:
        form = form_of(name.text)
        if name not in longer:
            found = (other for other, its in full if _shortens(name, form, other, its))
            if full and (other := next(found, None)):
                longer[name] = other
                continue
        if name.kind in _SHORTENS and len(form.words) > 1 and len(full) < MOST_COMPARED:
            full.append((name, form))
    # An abbreviation's long form may itself be short for another.
    once = [longer.get(best[mention], best[mention]) for mention in mentions]
    return [longer.get(name, name) for name in once]


def _by_key(mentions: Sequence[Spelling]) -> dict[Spelling, Spelling]:
    """The longest spelling with the same key, as the kind that most of its mentions have."""
    groups: dict[tuple[str, int], list[Spelling]] = {}
    for mention in mentions:
        groups.setdefault(_group(mention), []).append(mention)
    best = {}
    for group in groups.values():
        name = group[0]
        if group.count(name) < len(group):
            kinds = Counter(mention.kind for mention in group if mention.kind).most_common(1)
            name = Spelling(max(group, key=_size).text, kinds[0][0] if kinds else Kind.OTHER)
        for mention in group:
            best[mention] = name
    return best


@lru_cache(maxsize=200_000)
def _group(name: Spelling) -> tuple[str, int]:
    """A key for one name in an article, which may have both the club Nam Định and the province."""
    form = form_of(name.text)
    return form.key, name.kind if form.is_known_place else 0


@lru_cache(maxsize=200_000)
def _size(name: Spelling) -> tuple[int, int]:
    return len(form_of(name.text).words), len(name.text)


def _abbreviates(short: Spelling, full: Spelling) -> bool:
    """Whether the short name abbreviates the full: "(EVN)", but not "Cục Thuế (Bộ Tài chính)"."""
    form = form_of(short.text)
    own_name = (form.foreign or short.text.isupper()) and not form.is_known_place
    kinds_fit = full.kind == Kind.ORGANISATION and short.kind in (Kind.ORGANISATION, Kind.OTHER)
    return own_name and kinds_fit and _size(short) < _size(full) and not form_of(full.text).foreign


def _shortens(short: Spelling, form: Form, full: Spelling, full_form: Form) -> bool:
    """Whether one name shortens the other. A lone foreign word's kind is too unsure to count."""
    same_kind = short.kind == full.kind or short.kind == Kind.OTHER
    loose = full.kind == Kind.PERSON and form.foreign and not form.is_known_place
    return (same_kind or loose) and _SHORTENS[full.kind](form, full_form)
