"""Lists who and where some articles are about: {% load names %}."""

from typing import Any

from django import template

from analytics.findings.names.cast import cast_of
from analytics.methods.names.kinds import PLURALS
from analytics.store.scope import Scope
from analytics.store.table import ArticleTable
from trendsite.features.names.lists import name_lists, province_list

register = template.Library()


@register.inclusion_tag("names/cast.html")
def cast(
    articles: ArticleTable, scope: Scope | None, n: int = 5, **selection: Any
) -> dict[str, Any]:
    """Takes in `selection` the parameters by which the Articles page finds these articles."""
    found, scope = cast_of(articles, n), scope or None
    names = {kind: getattr(found, field) for kind, field in PLURALS.items()}
    lists = name_lists(names, scope, **selection)
    # No address stands for the articles of two provinces at once.
    if found.provinces and not (scope and scope.provinces):
        lists.append(province_list(found.provinces, scope, **selection))
    return {"lists": lists, "out_of": len(articles)}
