"""What a finding declares so that its articles can be blocked."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np
from django.conf import settings
from django.db.models import Q
from django.utils.functional import Promise
from django.utils.module_loading import import_string

from analytics.models import BlockRule, Keyword

if TYPE_CHECKING:
    from analytics.store.table import ArticleTable


class Located(NamedTuple):
    id: int
    source: int | None
    key: str
    url: str


class Texts(Protocol):
    """The articles that a written rule is tried on, be they stored or pasted. Answers are ids."""

    def holding(self, keyword: Keyword, first: date, last: date) -> np.ndarray: ...

    def matching(self, query: Any, place: str) -> np.ndarray: ...

    def located(self, likely: Q) -> list[Located]:
        """Their addresses. Those that are not `likely` may be left out."""


@dataclass(frozen=True)
class BlockKind:
    """A kind of blocking rule. List it in `settings.BLOCK_KINDS`, with `find` or `members`."""

    name: str
    label: str | Promise
    hint: str | Promise = ""
    # New articles are held back until this stage has seen them. Empty if none needs to.
    stage: str = ""
    # For a rule that is written: the ids that it matches. They are stored with the rule.
    find: Callable[[BlockRule, Texts], np.ndarray] | None = None
    # For a rule that names a row, in the field called `name`: a mask of these rows' articles.
    members: Callable[["ArticleTable", list[int]], np.ndarray] | None = None
    # The rule's text as it is kept. Raises `ValidationError` or `QueryError`.
    clean: Callable[[BlockRule], str] = lambda rule: rule.text
    # Two texts with the same identity make the same rule.
    identity: Callable[[str], str] = str
    has_place: bool = False  # it can be limited to titles, or to titles and leads
    regroups: bool = False  # its rows' members can be regrouped, so a rule also keeps their ids
    collected_only: bool = False  # it cannot be tried on a pasted text


@cache
def declared() -> dict[str, BlockKind]:
    return {kind.name: kind for kind in map(import_string, settings.BLOCK_KINDS)}


def written() -> list[str]:
    return [name for name, kind in declared().items() if kind.find]


def needing_analysis() -> list[str]:
    return [name for name, kind in declared().items() if kind.stage]
