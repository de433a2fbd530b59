"""Vietnam's 34 provinces since July 2025, and the places that lie in each.

A set of provinces is an integer with one bit for each, so that a column of them can be filtered.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from analytics.text import known_names
from analytics.text.keyword_keys import letters, listed

_LISTED = known_names.read("provinces")
# Stored sets depend on this order, so a new province goes at the end of the file.
PROVINCES = tuple(_LISTED)

_UNIT = re.compile(r"(?:Thành phố|Tỉnh|Quận|Huyện|Thị xã|Thị trấn|Phường|Xã|Đặc khu) ", re.I)


class Register(NamedTuple):
    """For the letters of a name, the provinces that have such a place."""

    districts: dict[str, int]  # abolished in 2025, but still how people name towns
    communes: dict[str, int]
    former_communes: dict[str, int]


def bits(provinces: Iterable[str]) -> int:
    return sum(1 << PROVINCES.index(province) for province in set(provinces))


def named(provinces: int) -> list[str]:
    return [name for place, name in enumerate(PROVINCES) if provinces >> place & 1]


def find(text: str) -> str | None:
    """Today's province for the name of a province, present or former, however it is spelt."""
    found = provinces().get(letters(text)) or provinces().get(letters(_UNIT.sub("", text, 1)))
    return named(found)[0] if found else None


@cache
def provinces() -> dict[str, int]:
    """The bit of today's province, by the letters of each present and former province."""
    found = {
        letters(name): bits([province])
        for province, lists in _LISTED.items()
        for name in [province, *listed(lists["former"])]
    }
    return found | dict.fromkeys(["hồchíminh", "tphồchíminh"], bits(["TP HCM"]))


@cache
def landmarks() -> dict[str, int]:
    return {
        letters(name): bits([province])
        for province, lists in _LISTED.items()
        for name in listed(lists["places"])
    }


def landmark_names() -> list[str]:
    return [name for lists in _LISTED.values() for name in listed(lists["places"])]


@cache
def register() -> Register:
    """Reads underthesea's table of the 2025 reform, without the cost of importing the library."""
    path = distribution("underthesea").locate_file("underthesea/address/data/mapping.json")
    wards = json.loads(Path(str(path)).read_text(encoding="utf-8"))["ward_mapping"]
    tables = []
    for field in ("old_district", "new_ward", "old_ward"):
        table: dict[str, int] = defaultdict(int)
        for name, province in {(ward[field], ward["new_province"]) for ward in wards}:
            if name and not (bare := _UNIT.sub("", name, 1)).isdigit():
                table[letters(bare)] |= provinces()[letters(_UNIT.sub("", province, 1))]
        tables.append(dict(table))
    return Register(*tables)
