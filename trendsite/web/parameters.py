"""Reads the parameters of an address. What cannot be read is refused with the reason."""

import inspect
import re
from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import Annotated, Any, Self, TypeVar

from django.http import QueryDict
from django.utils.functional import Promise
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from ninja import Field, Schema

LONGEST_TEXT = 200
LARGEST_ID = 2**31 - 1
FIRST_YEAR, LAST_YEAR = 1901, 2100

Choice = TypeVar("Choice", bound=str)
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Id = Annotated[int, Field(ge=1, le=LARGEST_ID)]


class InputError(ValueError):
    """Refuses a request. The message is for the reader, who gets a 400 page."""

    def __init__(self, message: str | Promise) -> None:
        super().__init__(str(message))  # translated now, while the asker's language is active


class Parameters(Schema):
    """Declares what an address may ask. A page, its API routes and its exports share one."""

    @classmethod
    def read(cls, values: QueryDict) -> Self:
        """Reads the declared parameters, or raises InputError. An empty one is not given."""
        given = {}
        for name, (_description, schema) in cls.described().items():
            typed = [value for value in values.getlist(name) if value.replace("\0", " ").strip()]
            if found := [_value(value, name, schema.get("items", schema)) for value in typed]:
                given[name] = found if "items" in schema else found[-1]
        return cls.model_validate(given)

    @classmethod
    @cache
    def described(cls) -> dict[str, tuple[Any, dict[str, Any]]]:
        """Gives each parameter's description and JSON schema, a subclass's own first."""
        schemas, described = cls.model_json_schema()["properties"], {}
        for attribute in (name for kind in cls.__mro__ for name in inspect.get_annotations(kind)):
            if (field := cls.model_fields.get(attribute)) and field.description:
                name = field.alias or attribute
                schema = schemas[name] | schemas[name].get("anyOf", [{}])[0]  # without its null
                kept = schema.keys() - {"anyOf", "const", "description", "title"}
                kept -= {"default"} if field.default in (None, "", []) else set()
                described[name] = field.description, {key: schema[key] for key in sorted(kept)}
        return described


def parameter(description: str | Promise, default: Any = None, **options: Any) -> Any:
    """Declares a field of `Parameters`. The options are those of pydantic's `Field`."""
    return Field(default, description=description, **options)  # type: ignore[arg-type]


def text(values: QueryDict, name: str) -> str:
    """Reads one text. Like `number` and `choice`, it serves a value that only one view takes."""
    return _text(values.get(name, ""), name)


def number(values: QueryDict, name: str, default: int, most: int = LARGEST_ID) -> int:
    value = text(values, name)
    return _number(value, name, 1, most) if value else default


def choice(values: QueryDict, name: str, choices: Sequence[Choice]) -> Choice:
    """Reads one of the choices, by default the first."""
    return _choice(text(values, name) or choices[0], name, choices)


def _value(typed: str, name: str, schema: dict[str, Any]) -> object:
    """Converts a value as its schema says. Pydantic would too, but refuses only in English."""
    if schema.get("maxLength", 0) > LONGEST_TEXT:
        return typed.replace("\0", " ").strip()  # a search, which its own parser checks
    value = _text(typed, name)
    if "enum" in schema:
        return _choice(value, name, schema["enum"])
    if schema["type"] == "integer":
        return _number(value, name, schema["minimum"], schema["maximum"])
    return _day(value, name) if schema.get("format") == "date" else value


def _text(value: str, name: str) -> str:
    if len(value) > LONGEST_TEXT:
        problem = _("“%(name)s” can be at most %(limit)d characters long.")
        raise InputError(problem % {"name": name, "limit": LONGEST_TEXT})
    return " ".join(value.replace("\0", " ").split())


def _number(value: str, name: str, least: int, most: int) -> int:
    if not (re.fullmatch("[0-9]+", value) and least <= int(value) <= most):
        raise InputError(
            _("“%(name)s” must be a whole number from %(least)d to %(most)d, not “%(value)s”.")
            % {"name": name, "least": least, "most": most, "value": Truncator(value).chars(30)}
        )
    return int(value)


def _choice(value: str, name: str, choices: Sequence[Choice]) -> Choice:
    if value not in choices:
        problem = _("“%(name)s” must be one of: %(choices)s.")
        raise InputError(problem % {"name": name, "choices": ", ".join(choices)})
    return choices[choices.index(value)]


def _day(value: str, name: str) -> date:
    try:
        found = date.fromisoformat(value)
    except ValueError:
        problem = _("“%(name)s” must be a date such as 2025-11-06, not “%(value)s”.")
        raise InputError(problem % {"name": name, "value": Truncator(value).chars(30)}) from None
    check_year(found, name)
    return found


def check_year(found: date, name: str) -> None:
    if not FIRST_YEAR <= found.year <= LAST_YEAR:
        problem = _("“%(name)s” must fall in the years %(first)d to %(last)d.")
        raise InputError(problem % {"name": name, "first": FIRST_YEAR, "last": LAST_YEAR})
