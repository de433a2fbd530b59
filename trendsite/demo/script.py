"""Reads the newsroom's text from the files in `text/`.

Each file is one section of the papers. A line is one article, with `|` between its parts:

    everyday     headline | lead | body | tags, in the notation of `variants`
    daily        the same, for what one outlet prints every morning
    single       N | headline | lead | body, for an article printed once, N days before the start
    days.N       headline | lead, N days before the demo starts: 0 is the last 24 hours, and
                 -1 is what arrives while it runs
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from trendsite.demo.outlets import OUTLETS, Outlet

FOLDER = Path(__file__).parent / "text"


class Report(NamedTuple):
    title: str
    lead: str


@dataclass(frozen=True)
class Storyline:
    name: str
    section: str
    tags: tuple[str, ...]  # the first is the name that it is known by
    background: tuple[str, ...]  # sentences that fit any of its articles
    days: dict[int, list[Report]]  # oldest first
    outlets: tuple[Outlet, ...]  # those that run it
    reprinted: bool  # on its busy days, one outlet copies another's article


class Pattern(NamedTuple):
    section: str
    line: str


class Script(NamedTuple):
    storylines: list[Storyline]
    everyday: list[Pattern]
    daily: list[Pattern]
    single: list[Pattern]


def read() -> Script:
    script = Script([], [], [], [])
    for path in sorted(FOLDER.glob("*.toml")):
        file = tomllib.loads(path.read_text(encoding="utf-8"))
        section = file["section"]
        for kind in ("everyday", "daily", "single"):
            lines = file.get(kind, "").splitlines()
            getattr(script, kind).extend(Pattern(section, line) for line in lines)
        script.storylines.extend(
            _storyline(name, section, table) for name, table in file.get("storylines", {}).items()
        )
    return script


def _storyline(name: str, section: str, table: dict[str, Any]) -> Storyline:
    days = {
        int(day): [Report(*line.split(" | ")) for line in lines.splitlines()]
        for day, lines in table["days"].items()
    }
    return Storyline(
        name,
        section,
        tuple(table["tags"]),
        tuple(table["background"].splitlines()),
        dict(sorted(days.items(), reverse=True)),
        tuple(outlet for outlet in OUTLETS if outlet.host not in table.get("missed_by", [])),
        table.get("reprinted", False),
    )
