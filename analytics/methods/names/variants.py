"""Learns from an archive which spellings are one name, and of what kind.

An identity is a key and a kind. A link says that one identity counts as another.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from analytics.methods.names.forms import Form, form_of, known_organisations
from analytics.methods.names.in_article import Spelling
from analytics.methods.names.kinds import PLURALS, Kind
from analytics.text import known_names, provinces

# The share of a key's articles that one kind needs to take over the others. Vietnamese people,
# places and companies often do share a name.
FOREIGN_MAJORITY, VIETNAMESE_MAJORITY = 0.5, 0.75
# A short form joins a full one if this many articles use both, being this share of the rarer's.
TOGETHER, TOGETHER_SHARE = 2, 0.2
WELL_KNOWN = 10  # articles with a full name, from which its foreign surname needs no such share
# Many share a Vietnamese given name, so those articles must be this share of the short form's.
GIVEN_NAME_TOGETHER, GIVEN_NAME_SHARE = 4, 0.1
SPELT_OUT_SHARE, PASSING = 0.25, 2  # from this share, people in so few articles are no rivals
# Among the names that the short form could stand for, the full one must have this share.
DOMINANCE = {Kind.PERSON: 0.8, Kind.ORGANISATION: 0.6}


class Identity(NamedTuple):
    key: str
    kind: int


Links = dict[Identity, Spelling]


@lru_cache(maxsize=200_000)
def identity(spelling: Spelling) -> Identity:
    return Identity(form_of(spelling.text).key, spelling.kind)


def is_given_name(spelling: Spelling) -> bool:
    return spelling.kind == Kind.PERSON and form_of(spelling.text).is_lone_syllable


def follow(links: Links, spelling: Spelling) -> Spelling:
    """Where its links end. A link to its own identity only gives the standard form."""
    seen = set()
    while (here := identity(spelling)) in links and here not in seen:
        seen.add(here)
        spelling = links[here]
    return spelling


def listed(aliases: Iterable[tuple[str, str]]) -> Links:
    """The links from the shipped list, and from keywords' aliases as (text, what it counts as)."""
    pairs = [
        (Spelling(other, kind), Spelling(standard, kind))
        for kind, group in PLURALS.items()
        for standard, others in known_names.variants(group).items()
        for other in others
    ]
    pairs += [
        (Spelling(text, kind), Spelling(standard, kind))
        for text, standard in aliases
        for kind in PLURALS
        if not standard.islower() and not is_given_name(Spelling(text, kind))
    ]
    standards = {identity(standard): standard for _, standard in pairs}
    return standards | {identity(other): standard for other, standard in pairs}


@cache
def _listed_kinds() -> dict[str, Kind]:
    """The kind of each key that the shipped lists settle, however it was tagged."""
    landmarks = [name for name in provinces.landmark_names() if not name.isupper()]
    groups = {
        Kind.OTHER: known_names.names("things"),
        Kind.PLACE: [name for name in landmarks if form_of(name).core == form_of(name).words],
        Kind.ORGANISATION: [n for n in known_names.names("organisations") if form_of(n).foreign],
    }
    return {form_of(name).key: kind for kind, names in groups.items() for name in names}


def learn(
    articles: Mapping[Spelling, int],
    together: Mapping[tuple[Spelling, Spelling], int],
    fixed: Links,
) -> Links:
    """Links for all but the `fixed` identities, from how many articles have each spelling, and how
    many have it beside a fuller one."""
    links, unlinked = dict(fixed), _by_identity(articles)
    links = _of_kinds(_counted(links, unlinked)) | links
    counts = _counted(links, unlinked)
    links = _of_initials(counts) | _of_reversed(counts) | links
    counts = _counted(links, unlinked)
    pairs: Counter[tuple[Identity, Identity]] = Counter()
    for (short, full), count in together.items():
        pairs[identity(follow(links, short)), identity(follow(links, full))] += count
    links = _of_short_forms(counts, pairs, fixed) | links
    return {source: target for source, target in links.items() if source not in fixed}


class Usage(NamedTuple):
    articles: int
    commonest: Spelling
    form: Form  # of that; an archive has more than `form_of` remembers


def _by_identity(articles: Mapping[Spelling, int]) -> dict[Identity, Usage]:
    counts: dict[Identity, Usage] = {}
    for spelling, count in articles.items():
        _add(counts, identity(spelling), Usage(count, spelling, form_of(spelling.text)))
    return counts


def _counted(links: Links, unlinked: Mapping[Identity, Usage]) -> dict[Identity, Usage]:
    counts: dict[Identity, Usage] = {}
    for here, usage in unlinked.items():
        if here in links:
            meant = follow(links, usage.commonest)
            _add(counts, identity(meant), Usage(usage.articles, meant, form_of(meant.text)))
        else:
            _add(counts, here, usage)
    return counts


def _add(counts: dict[Identity, Usage], here: Identity, usage: Usage) -> None:
    if (first := counts.setdefault(here, usage)) is not usage:
        counts[here] = first._replace(articles=first.articles + usage.articles)


def _of_kinds(counts: Mapping[Identity, Usage]) -> Links:
    by_key = defaultdict(list)
    for here, usage in counts.items():
        by_key[here.key].append(usage)
    links: Links = {}
    for key, usages in by_key.items():
        if len(usages) == 1 and key not in _listed_kinds():
            continue
        articles, most, form = max(usages)
        needed = FOREIGN_MAJORITY if form.foreign else VIETNAMESE_MAJORITY
        if form.is_known_place or form.is_lone_syllable:
            continue
        if form.key in _listed_kinds():
            most = Spelling(most.text, _listed_kinds()[form.key].value)
        elif articles <= needed * sum(usage.articles for usage in usages):
            continue
        links |= {identity(one): most for _, one, _ in usages if one.kind != most.kind}
    return links


def _of_initials(counts: Mapping[Identity, Usage]) -> Links:
    """Links "Bộ GD-ĐT" to "Bộ Giáo dục và Đào tạo", the commonest name with those initials."""
    return {
        short: usage.commonest
        for usage in sorted(usage for usage in counts.values() if usage.form.initials)
        if usage.commonest.kind == Kind.ORGANISATION
        for key in usage.form.initials
        if (short := Identity(key, Kind.ORGANISATION)) in counts
    }


def _of_reversed(counts: Mapping[Identity, Usage]) -> Links:
    """Links the two orders of a name such as "Takaichi Sanae", on which outlets differ."""
    links = {}
    for here, usage in counts.items():
        if here.kind == Kind.PERSON and usage.form.foreign:
            other = counts.get(Identity("".join(reversed(usage.form.words)), here.kind))
            if other and other > usage:
                links[here] = other.commonest
    return links


def _of_short_forms(
    counts: Mapping[Identity, Usage], pairs: Mapping[tuple[Identity, Identity], int], fixed: Links
) -> Links:
    rivals = _rivals(counts, pairs)
    known_rivals = _rivals({who: u for who, u in counts.items() if u.articles > PASSING}, pairs)
    links = {}
    for (short, full), both in sorted(pairs.items(), key=lambda pair: pair[1]):
        if short == full or full.kind not in DOMINANCE or both < TOGETHER:
            continue
        brief, whole = counts[short], counts[full]
        form, full_form = brief.form, whole.form
        is_person = full.kind == Kind.PERSON
        support = whole.articles if is_person else both
        # Titles have "Macron" and leads "Emmanuel Macron", but seldom in the same article.
        is_surname = short.kind == Kind.PERSON and form.foreign
        is_surname &= form.words == full_form.words[-1:] and whole.articles >= WELL_KNOWN
        # A name that is often spelt out is not in doubt for a namesake who was once in the news.
        spelt_out = both >= max(GIVEN_NAME_TOGETHER, SPELT_OUT_SHARE * brief.articles)
        against = known_rivals if spelt_out else rivals
        if (
            short.kind not in (full.kind, Kind.OTHER)
            or (both < TOGETHER_SHARE * min(brief.articles, whole.articles) and not is_surname)
            or support < DOMINANCE[Kind(full.kind)] * against[Identity(short.key, full.kind)]
            or form.is_known_place
            or form.is_lone_syllable
            or (short.kind == Kind.OTHER and both < TOGETHER_SHARE * brief.articles)
            or (is_person and full_form.words[-1] in known_organisations())  # "Lisa BlackPink"
        ):
            continue
        if not form.foreign:
            enough = both >= max(GIVEN_NAME_TOGETHER, GIVEN_NAME_SHARE * brief.articles)
            # "Sở Y tế" is another body in each province.
            local = full_form.words[: len(form.words)] == form.words and not is_person
            if not enough or local:
                continue
        # A body goes by its commoner name, "EVN"; a person by the full one.
        if is_person or whole.articles >= brief.articles or short.kind == Kind.OTHER:
            links[short] = whole.commonest
        elif short not in fixed or identity(fixed[short]) == short:
            links[full] = brief.commonest
    return links


def _rivals(
    counts: Mapping[Identity, Usage], pairs: Mapping[tuple[Identity, Identity], int]
) -> Counter[Identity]:
    """For a short form, the articles that name anyone or any body that it could stand for."""
    rivals: Counter[Identity] = Counter()
    for (short, full), both in pairs.items():
        if full.kind == Kind.ORGANISATION and short != full:
            rivals[Identity(short.key, full.kind)] += both
    for here, usage in counts.items():
        if here.kind == Kind.PERSON:
            words = usage.form.words
            ends = {part for n in range(1, len(words)) for part in (words[:n], words[n:])}
            for part in ends:
                rivals[Identity("".join(part), Kind.PERSON)] += usage.articles
    return rivals
