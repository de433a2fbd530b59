"""Corrects the tagger where a name's own words, or those just before it, show it to be wrong."""

import re
from functools import cache

import numpy as np

from analytics.methods.names import gazetteer
from analytics.methods.names.forms import is_generic, known_organisations
from analytics.methods.names.kinds import Kind
from analytics.methods.names.syllables import Look, Text
from analytics.methods.names.tagger import Spans
from analytics.text import known_names
from analytics.text.keyword_keys import HOMOGRAPHS, keyword_key, letters, listed_keys
from analytics.text.pieces import is_vietnamese
from analytics.text.places import HOME_PLACES, PLACES

# A country after one of these says whose it is. Only waters and islands are named after countries.
_OWNED = re.compile(
    "(?:bãi biển|bảo tàng|căn cứ|cảng|chợ|chung cư|công viên|đường|khách sạn|núi lửa|phố|rừng"
    "|sân bay|thủy điện|tòa nhà) (?=[A-ZĐÁÂẤẢÚÝ])"
)
_COUNTRIES = PLACES - HOME_PLACES - listed_keys("Sài Gòn") | listed_keys("Việt Nam")
_HOMOGRAPHS = frozenset(map(letters, HOMOGRAPHS))
_RELATIVE = re.compile("(?:Bố|Chồng|Mẹ|Vợ) [^ ]+ ")  # with a capital, as it opens a sentence
_INITIALS = re.compile(r"(?:[A-ZĐ]\.)+[A-ZĐ]?")
# Other words for places are also everyday words: "cầu" in "yêu cầu", "sân" before a club.
_PLACE_WORDS = "bán đảo, chung cư, đại lộ, đèo, khu dân cư, khu đô thị, tòa nhà, vườn hoa"


def in_context(text: Text, spans: Spans) -> Spans:
    """Makes a place of what follows "đèo", and no name of what goes on from "Nobel Hòa bình"."""
    start, kind = spans.start, spans.kind
    cue = gazetteer.matches(text, _place_words(), with_capital=False)
    placed = (cue.tag[start - 1] % 2 == 1) & np.isin(kind, (Kind.PERSON, Kind.ORGANISATION))
    kind = np.where(_inside_thing(text, start), Kind.OTHER, np.where(placed, Kind.PLACE, kind))
    # Without its head, "đại lộ Võ Văn Kiệt" would be the man.
    head = _entry_starts(cue)[start - 1]
    headed = placed & (text.facts["look"][start] == Look.CAPITAL)
    headed &= head >= np.append(0, spans.end)[:-1]
    return Spans(np.where(headed, head, start), spans.end, kind)


def _entry_starts(found: gazetteer.Matches) -> np.ndarray:
    return np.maximum.accumulate(np.where(found.tag & 2, np.arange(len(found.tag)), 0))


def _inside_thing(text: Text, at: np.ndarray) -> np.ndarray:
    """Which of these syllables go on from the capital of a listed thing that is no name."""
    listed = gazetteer.matches(text, gazetteer.names(), with_capital=True)
    first, ends = _entry_starts(listed)[at], np.append(np.flatnonzero(listed.tag & 1), 0)
    last = ends[ends[:-1].searchsorted(at)]
    whole = text.word[last] != np.roll(text.word, -1)[last]  # "Đại hội Đảng bộ" is something else
    titled = text.facts["look"][first] >= Look.LETTER
    return (listed.group[at] == gazetteer.THINGS) & (first < at) & titled & whole


def head_syllables(text: str, kind: int) -> int:
    """How many of its first syllables are no part of the name: two of "chung cư Hong Kong"."""
    if kind == Kind.PERSON:
        return int(bool(_RELATIVE.match(text)))
    if kind != Kind.PLACE or not (head := _OWNED.match(text)):
        return 0
    rest = text[head.end() :]
    return head[0].count(" ") if letters(rest) in _COUNTRIES or _is_venue(rest) else 0


def _is_venue(text: str) -> bool:
    """Whether it ends as "Wang Fuk Court" does. "Park" is also a surname."""
    return text.rpartition(" ")[2] in _cues("venue_tail") - _cues("surname")


def kind_of(text: str, tagged: int) -> int:
    """The kind that a spelling has, whatever stands around it."""
    *rest, last = text.split() or [""]
    if not tagged or letters(text) in known_organisations():
        return tagged
    if (
        is_generic(text, tagged)
        or _INITIALS.fullmatch(text)
        or (tagged == Kind.PLACE and keyword_key(text) in _HOMOGRAPHS and rest)  # "Hòa bình"
        or (not rest and (last in _cues("tail") or _is_venue(text)))  # "Air"
        or (rest and last in _cues("thing_tail"))  # "Media Day"
    ):
        return Kind.OTHER
    # A body with a person's name has a head: "Trường THPT Nguyễn Thái Bình". "Đoàn" is one.
    is_personal = len(rest) == 2 and rest[0] in _cues("surname") - {"Đoàn"} and is_vietnamese(last)
    if tagged == Kind.ORGANISATION and is_personal and text.istitle():
        return Kind.PERSON
    return Kind.PLACE if tagged == Kind.PERSON and _is_venue(text) else tagged


@cache
def _cues(group: str) -> frozenset[str]:
    return frozenset(known_names.cues()[group])


@cache
def _place_words() -> gazetteer.Gazetteer:
    return gazetteer.of([listed_keys(_PLACE_WORDS)])
