"""What went wrong, kept so that each reader is told in their own language."""

import json
from typing import Any, Self

from django.db import models
from django.utils import translation

from common.text import storable


class Problem(str):
    """A sentence in the active language, which remembers how to be worded in another.

    Its code is the English wording, marked with `gettext_noop`. A value may be a Problem too.
    """

    code: str
    values: dict[str, str]

    def __new__(cls, code: str, /, **values: object) -> Self:
        texts = {n: v if isinstance(v, Problem) else storable(str(v)) for n, v in values.items()}
        wording = translation.gettext(code)
        problem = super().__new__(cls, wording % texts if texts else wording)
        problem.code, problem.values = code, texts
        return problem


def problem_of(error: Exception) -> str:
    """The sentence that an error was raised with. `str(error)` could no longer be translated."""
    return error.args[0]


def in_english(text: str) -> str:
    """Words a problem in English, for the log and the command line."""
    with translation.override("en"):
        return str(_worded(_coded(text)))


class ProblemField(models.TextField):
    """Stores a Problem's code and values, and words it when it is loaded."""

    def get_prep_value(self, value: Any) -> Any:
        return value and json.dumps(_coded(value))

    def from_db_value(self, value: str | None, *_: object) -> str | None:
        return value and _worded(json.loads(value))


def _coded(text: str) -> Any:
    if isinstance(text, Problem):
        return [text.code, {name: _coded(value) for name, value in text.values.items()}]
    return storable(text)


def _worded(coded: Any) -> str:
    if isinstance(coded, str):
        return coded
    code, values = coded
    return Problem(code, **{name: _worded(value) for name, value in values.items()})
