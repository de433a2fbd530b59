"""Why a file or a row cannot be read, and which option would help."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from django.utils.functional import Promise


class Remedy(Enum):
    """An option that would help. The commands and the upload page each word it their own way."""

    ENCODING = auto()
    MONTH_FIRST = auto()
    DAY_FIRST = auto()
    COLUMN = auto()
    REPLACE = auto()


Advice = Mapping[Remedy, str | Promise]

FLAGS: Advice = {
    Remedy.ENCODING: "Save it as UTF-8, or name its encoding with --encoding, such as cp1258",
    Remedy.MONTH_FIRST: "Use --month-first if the month comes first",
    Remedy.DAY_FIRST: "Leave out --month-first",
    Remedy.COLUMN: "Choose a column with --column FIELD=NAME",
    Remedy.REPLACE: "Use --replace to overwrite them",
}


def advised(reason: str, remedy: Remedy | None, advice: Advice) -> str:
    return f"{reason}. {advice[remedy]}" if remedy else reason


class BadRow(NamedTuple):
    place: str  # "news.csv:12"
    reason: str
    remedy: Remedy | None = None

    def explained(self, advice: Advice) -> str:
        return advised(self.reason, self.remedy, advice)

    def __str__(self) -> str:
        return f"{self.place}: {self.explained(FLAGS)}"


class Refused(Exception):
    """The file, or the rest of it, cannot be read."""

    def __init__(self, place: str, reason: str, remedy: Remedy | None = None) -> None:
        self.problem = BadRow(place, reason, remedy)
        super().__init__(str(self.problem))


class BadCell(Exception):
    """One value spoils its row. The arguments are those of `BadRow`, without the place."""
