"""The lists that names are found by. The files are in `lists/`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from analytics.text.keyword_keys import listed


def read(name: str) -> dict[str, Any]:
    return tomllib.loads((files("analytics.text") / "lists" / f"{name}.toml").read_text("utf-8"))


@cache
def _names() -> dict[str, Any]:
    return read("names")


def names(group: str) -> list[str]:
    """The listed "people", "organisations", "regions", "abroad" or "things"."""
    return listed(_names()[group])


def variants(group: str) -> dict[str, list[str]]:
    """For a standard form among "people", "organisations" or "places", what else means it."""
    return {standard: listed(others) for standard, others in _names()["variants"][group].items()}


def abbreviations() -> dict[str, str]:
    return _names()["abbreviations"]


def cues() -> dict[str, list[str]]:
    return {group: listed(text) for group, text in read("name_cues").items()}
