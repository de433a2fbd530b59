"""What makes two spellings the same name, and one a short form of another."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from analytics.methods.names.kinds import Kind
from analytics.text import known_names, pieces
from analytics.text.keyword_keys import letters, listed, syllables
from analytics.text.places import HOME_PLACES, PLACES

_PLACES = frozenset(map(letters, PLACES))
_ABROAD = frozenset(map(letters, PLACES - HOME_PLACES))
_BODY_CUES = ("office", "authority", "institution", "form", "unit")
# Left out of keys, as outlets do: "Công an (tỉnh) Gia Lai", "(Trường) Đại học Luật".
_OPTIONAL = re.compile(
    r"(?<= )(?:tp|thành phố|tỉnh|tnhh|cổ phần|cp|tmcp|mtv|và) (?=.)"
    r"|(?<=^ )trường (?=đại học|cao đẳng|thpt|thcs|tiểu học)"
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_HO_CHI_MINH_CITY = re.compile("tphcm|(?:tp|thành phố) hồ chí minh")
# After one of these, the rest can stand for the whole: "Tập đoàn Hòa Phát".
_HEADS = [
    tuple(syllables(head))
    for head in listed("""
        công ty, tổng công ty, CTCP, tập đoàn, ngân hàng, CLB, câu lạc bộ, báo, hãng, đại học, THPT,
        bệnh viện, phòng khám
    """)
]
_NO_OWN_NAME = tuple(syllables(head) for head in ("đại học", "THPT", "bệnh viện", "phòng khám"))

_is_vietnamese = lru_cache(maxsize=50_000)(pieces.is_vietnamese)


class Form(NamedTuple):
    key: str
    words: tuple[str, ...]  # folded syllables, with abbreviations written out
    core: tuple[str, ...]  # without its head, if it has one
    foreign: bool  # no syllable is Vietnamese
    initials: frozenset[str]  # the keys that it has when abbreviated

    @property
    def is_known_place(self) -> bool:
        return self.key in _PLACES or self.key == "hcm"

    @property
    def is_lone_syllable(self) -> bool:
        """Whether it is one Vietnamese syllable. "Ông Hùng" is someone else in every article."""
        return len(self.words) == 1 and not self.foreign


@lru_cache(maxsize=200_000)
def form_of(text: str) -> Form:
    long_forms = _abbreviations()
    spelt = [part for word in text.split() for part in long_forms.get(word) or syllables(word)]
    spaced = f" {' '.join(spelt)} "
    spaced = _HO_CHI_MINH_CITY.sub("tp hcm", spaced)
    words = tuple(_OPTIONAL.sub("", spaced).split())
    foreign = not any(map(_is_vietnamese, words))
    if foreign:  # outlets differ on "Nicolás"
        words = tuple(_ACCENTS.sub("", unicodedata.normalize("NFD", word)) for word in words)
    head = next((head for head in _HEADS if words[: len(head)] == head), ())
    core = words[len(head) :] or words
    bare = "".join(core)
    famous = bare in known_organisations() or not _is_vietnamese(core[0] if core else "")
    drops_head = famous and bare not in _PLACES and list(head) not in _NO_OWN_NAME
    return Form(bare if drops_head else "".join(words), words, core, foreign, _initials(words))


def _initials(words: tuple[str, ...]) -> frozenset[str]:
    """The name's forms with initials: "Sở GD-ĐT Hà Nội" for "Sở Giáo dục và Đào tạo Hà Nội"."""
    if len(words) < 4 or words[0] not in ("bộ", "sở"):
        return frozenset()
    return frozenset(
        "".join([words[0], *(word[0] for word in words[1:end]), *words[end:]])
        for end in range(4, len(words) + 1)
    )


def is_generic(text: str, kind: int) -> bool:
    """Whether it says what a thing is but not which, as "Công ty TNHH" and "Quốc lộ" do."""
    if kind not in (Kind.ORGANISATION, Kind.PLACE):
        return False
    form = form_of(text)
    if kind == Kind.ORGANISATION and form.core != form.words and "".join(form.core) in _ABROAD:
        return form.words[0] in ("công", "tập", "báo", "hãng")  # "Công ty Mỹ"
    spaced = f"{' '.join(syllables(text))} "
    return bool(_generic(kind).fullmatch(spaced)) and letters(text) not in known_organisations()


@cache
def _generic(kind: int) -> re.Pattern[str]:
    groups = ("feature", "unit") if kind == Kind.PLACE else _BODY_CUES
    cues = known_names.cues()
    words = "|".join(f"{' '.join(syllables(cue))} " for group in groups for cue in cues[group])
    return re.compile(f"(?:{words})" + ("" if kind == Kind.PLACE else "{1,3}"))


def shortens_person(short: Form, full: Form) -> bool:
    """The Vietnamese are called by the end of their name; others by either end."""
    size = len(short.words)
    ends = full.words[-size:], full.words[:size] if short.foreign else ()
    return size < len(full.words) and short.words in ends


def shortens_organisation(short: Form, full: Form) -> bool:
    if short.key in full.initials:
        return True
    size, own = len(short.core), full.core != full.words or full.foreign
    # Only a company or club is called by its last words: "Chính phủ" is not "Thanh tra Chính phủ".
    ends = full.core[:size], full.core[-size:] if own else ()
    same_head = short.words == short.core or short.words[0] == full.words[0]
    return len(short.words) < len(full.words) and short.core in ends and same_head


@cache
def _abbreviations() -> dict[str, list[str]]:
    return {short: syllables(full) for short, full in known_names.abbreviations().items()}


@cache
def known_organisations() -> frozenset[str]:
    return frozenset(map(letters, known_names.names("organisations")))
