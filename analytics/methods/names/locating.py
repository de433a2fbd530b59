"""Which of today's provinces an article concerns, by the places and organisations that it names."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cache, lru_cache

from analytics.methods.names.in_article import Spelling
from analytics.methods.names.kinds import Kind
from analytics.text import known_names, provinces
from analytics.text.keyword_keys import letters, listed_keys, syllables
from analytics.text.places import HOME_PLACES, PLACES

LONGEST = 7  # syllables

_STREET = re.compile(r"(?:đường|phố|đại lộ|hẻm|ngõ) (?!sắt|cao tốc|vành đai|đi bộ|sách|hoa )")
_COMMUNE = listed_keys("xã, phường, P, khu, trấn")
_DISTRICT = listed_keys("huyện, quận, H, Q, TP, phố, TX")
_PROVINCE = listed_keys("tỉnh, TP, phố")
# These provinces' names are everyday words, which companies and schools take anywhere.
_EVERYDAY = frozenset(["hòabình", "tháibình", "hồchíminh", "hảidương"])
_ALSO_CHINESE = frozenset(["hànam", "tháinguyên"])


class Evidence(IntEnum):
    SURE = 0  # a province or landmark
    DISTRICT = 1
    COMMUNE = 2


def provinces_of(names: Iterable[Spelling]) -> int:
    """An article's provinces. A name that several share counts only if another settles it."""
    names = {name for name in names if name.kind in (Kind.PLACE, Kind.ORGANISATION)}
    clues = {clue for name in names if (clue := _clue(name))}
    if not clues:
        return 0
    found = 0
    for evidence, among in clues:
        found |= among if evidence == Evidence.SURE else 0
    keys = {letters(name.text) for name in names}
    if "trungquốc" in keys and len(clues) == 1 and keys & _ALSO_CHINESE:
        return 0
    if not found and keys & _abroad():
        clues = {clue for clue in clues if clue[0] == Evidence.DISTRICT}
    sure = found
    for evidence, among in sorted(clues):
        if among & found or (sure and evidence == Evidence.COMMUNE):
            continue
        shared = [among & other for _, other in clues if among & other]
        found |= next((one for one in sorted(shared) if one.bit_count() == 1), 0)
    return found


@lru_cache(maxsize=100_000)
def _clue(name: Spelling) -> tuple[Evidence, int] | None:
    """What a name says of its province: the whole name, or else its end, which says where."""
    words = syllables(name.text.replace("TP.", "TP ").replace("TPHCM", "TP HCM"))
    words = [part for word in words for part in (["tp", "hcm"] if word == "tphcm" else [word])]
    if "".join(words) in _abroad() or _STREET.match(name.text.lower()):
        return None
    if "".join(words) in _EVERYDAY and name.text.split()[-1].islower():  # "Nobel Hòa bình"
        return None
    is_place = name.kind == Kind.PLACE
    for start in range(len(words)):
        before = words[start - 1] if start else ""
        if clue := _place("".join(words[start:]), before, is_place):
            return clue
    # "Trường THPT Hà Nội - Amsterdam", "sân bay Tân Sơn Nhất T3"
    for start in range(len(words)):
        for end in range(min(start + LONGEST, len(words) - 1), start + 1, -1):
            key = "".join(words[start:end])
            among = provinces.provinces().get(key) or provinces.landmarks().get(key)
            if among and key not in _EVERYDAY and words[end] != "dương":
                return Evidence.SURE, among
    return None


def _place(key: str, before: str, is_place: bool) -> tuple[Evidence, int] | None:
    register, whole = provinces.register(), is_place and not before
    commune = register.communes.get(key) or register.former_communes.get(key)
    among = provinces.provinces().get(key) or provinces.landmarks().get(key)
    if among and before in _COMMUNE and commune and commune != among:
        return Evidence.COMMUNE, commune
    if among and (whole or key not in _EVERYDAY or before in _PROVINCE):
        return Evidence.SURE, among
    if not is_place and before not in _DISTRICT | _COMMUNE:
        return None
    if (district := register.districts.get(key)) and before not in _COMMUNE:
        return Evidence.DISTRICT, district
    return (Evidence.COMMUNE, commune) if commune and (whole or before in _COMMUNE) else None


@cache
def _abroad() -> frozenset[str]:
    return frozenset(map(letters, [*PLACES - HOME_PLACES, *known_names.names("abroad")])) - {
        "sàigòn"
    }
