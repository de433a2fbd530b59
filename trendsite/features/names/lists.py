"""Turns counted names into the rows that pages list, each with its addresses."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from analytics.findings.names import typed
from analytics.findings.names.queries import CountedName, RisingName
from analytics.methods.names.kinds import Kind
from analytics.store.scope import Scope
from trendsite.web.links import link
from trendsite.web.scope_form import scope_parameters

HEADINGS = {
    Kind.PERSON: _("People"),
    Kind.ORGANISATION: _("Organisations"),
    Kind.PLACE: _("Places"),
}
LEAST_NORMAL = 1  # articles; a multiple of less says little


class Row(NamedTuple):
    text: str
    page: str
    articles: int
    articles_address: str
    rises: bool = False
    times_normal: float | None = None


class NameList(NamedTuple):
    heading: str | Promise
    rows: list[Row]

    @property
    def most(self) -> int:
        return max(row.articles for row in self.rows)


def name_page(text: str, kind: int, scope: Scope | None = None, **more: object) -> str:
    return link("keyword", scope, **more, q=text, kind=typed.WORDS[Kind(kind)])


def name_lists(
    names: Mapping[Kind, Sequence[CountedName]], scope: Scope | None, **selection: Any
) -> list[NameList]:
    """Makes a list for each kind that has names. `selection` chose the articles counted."""
    within = scope_parameters(scope) if scope else {}  # once, as it is most of a link's cost

    def row(name: CountedName) -> Row:
        wanted = [*selection.get("name", []), typed.written(name.text, name.kind)]
        articles = link("articles", None, **within | selection | {"name": wanted})
        page = name_page(name.text, name.kind, None, **within)
        plain = Row(name.text, page, name.articles, articles)
        if not isinstance(name, RisingName):
            return plain
        times = name.compared / name.normal if name.normal >= LEAST_NORMAL else None
        return plain._replace(rises=True, times_normal=times)

    return [NameList(HEADINGS[kind], list(map(row, some))) for kind, some in names.items() if some]


def province_list(counts: list[tuple[str, int]], scope: Scope | None, **selection: Any) -> NameList:
    def row(province: str, articles: int) -> Row:
        address = link("articles", scope, province=province, **selection)
        return Row(province, link("names", scope, province=province), articles, address)

    return NameList(_("Provinces"), [row(*counted) for counted in counts])
