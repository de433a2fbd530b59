"""Plain values read from an address. What cannot be read is refused with the reason."""

import re
from collections.abc import Sequence
from datetime import date
from typing import TypeVar

from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext as _

LONGEST_TEXT = 200
LARGEST_ID = 2**31 - 1
FIRST_YEAR, LAST_YEAR = 1901, 2100

Choice = TypeVar("Choice", bound=str)


class InputError(ValueError):
    """A request that cannot be answered. The message is for the reader, who gets a 400 page."""


def text(values: QueryDict, name: str) -> str:
    return clean(values.get(name, ""), name)


def clean(value: str, name: str) -> str:
    if len(value) > LONGEST_TEXT:
        raise InputError(
            _("“%(name)s” can be at most %(limit)d characters long.")
            % {"name": name, "limit": LONGEST_TEXT}
        )
    return " ".join(value.replace("\0", " ").split())


def number(
    values: QueryDict, name: str, default: int, most: int = LARGEST_ID, least: int = 1
) -> int:
    """A whole number from `least` to `most`."""
    value = text(values, name)
    if not value:
        return default
    if not (re.fullmatch("[0-9]+", value) and least <= int(value) <= most):
        raise InputError(
            _("“%(name)s” must be a whole number from %(least)d to %(most)d, not “%(value)s”.")
            % {"name": name, "least": least, "most": most, "value": Truncator(value).chars(30)}
        )
    return int(value)


def choice(values: QueryDict, name: str, choices: Sequence[Choice]) -> Choice:
    """By default the first."""
    value = text(values, name) or choices[0]
    if value not in choices:
        raise InputError(
            _("“%(name)s” must be one of: %(choices)s.")
            % {"name": name, "choices": ", ".join(filter(None, choices))}
        )
    return choices[choices.index(value)]


def day(values: QueryDict, name: str) -> date | None:
    value = text(values, name)
    if not value:
        return None
    try:
        found = date.fromisoformat(value)
    except ValueError:
        raise InputError(
            _("“%(name)s” must be a date such as 2025-11-06, not “%(value)s”.")
            % {"name": name, "value": Truncator(value).chars(30)}
        ) from None
    check_year(found, name)
    return found


def check_year(found: date, name: str) -> None:
    if not FIRST_YEAR <= found.year <= LAST_YEAR:
        raise InputError(
            _("“%(name)s” must fall in the years %(first)d to %(last)d.")
            % {"name": name, "first": FIRST_YEAR, "last": LAST_YEAR}
        )
