"""Describes a data set, and what an export may ask of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from analytics.store import table
from analytics.store.scope import Scope, analysed_days
from trendsite.web.files import folders
from trendsite.web.files.formats import Table
from trendsite.web.parameters import InputError
from trendsite.web.selection import KeywordRanking, Selection

Rows = Iterator[tuple[Any, ...]]
# What a search, keyword or story does to a data set: it chooses its articles, chooses the articles
# behind its findings, or names the one subject that it is about.
Narrowing = Literal["articles", "findings", "subject", ""]

TABLE_FORMATS = ("csv", "xlsx", "jsonl")


class Export(KeywordRanking, Selection):
    bodies: bool = False  # no parameter: it depends on who asks

    @cached_property
    def chosen_ids(self) -> np.ndarray | None:
        """Lists the articles that meet the conditions, or None if there are no conditions."""
        return self.among(table.load(self.scope)).id if self.conditions else None

    def each_day(self) -> Iterator[Scope]:
        """Cuts the scope into its analysed days. Hours stay whole, as on the front page."""
        scope = self.scope
        if scope != scope.over(scope.first_day, scope.last_day):
            return iter([scope])
        return (scope.over(day, day) for day in analysed_days(scope))


@dataclass(frozen=True)
class Dataset:
    name: str
    title: str | Promise
    description: str | Promise
    columns: list[str]
    rows: Callable[[Export], Rows]
    narrowing: Narrowing

    @property
    def formats(self) -> tuple[str, ...]:
        """Lists its formats, the usual one first."""
        in_folders = self.columns == folders.COLUMNS.split()
        return ("zip", *TABLE_FORMATS) if in_folders else TABLE_FORMATS

    def check(self, asked: Export) -> None:
        """Raises InputError if it cannot be narrowed as asked."""
        if asked.conditions and self.narrowing == "subject":
            asked.subject()
        if asked.conditions and not self.narrowing:
            raise InputError(
                _("“%(name)s” cannot be narrowed by a search, a keyword or a story.")
                % {"name": self.name}
            )

    def table(self, asked: Export) -> Table:
        """Gives its rows and their citation, or raises InputError."""
        self.check(asked)
        about = [_("Data set") + f": {self.name}", *asked.provenance().statements()]
        if not asked.is_dated and self.narrowing == "articles":
            about.append(_("Articles without a date are included."))
        if "body" in self.columns and not asked.bodies:
            about.append(_("Bodies are left out: only staff may export them."))
        return Table(self.columns, self.rows(asked), about)
