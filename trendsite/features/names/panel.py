"""Builds what a keyword's page adds when the keyword is a name."""

from dataclasses import dataclass

from django.http import HttpRequest

from analytics.findings.names import holders, queries, typed
from analytics.findings.names.models import Name
from analytics.methods.names.kinds import PLURALS, Kind
from analytics.store.scope import Scope
from analytics.store.table import ArticleTable
from trendsite.features.names.lists import NameList, name_lists, name_page
from trendsite.web import parameters

NAMES_BESIDE = 6
SPELLINGS_SHOWN = 8


@dataclass(frozen=True)
class NamePanel:
    name: Name
    term: str  # finds it in a search
    address: str
    articles: int
    spellings: list[str]
    beside: list[NameList]
    namesakes: list[tuple[Name, int, str]]  # of other kinds, with their articles and pages


def name_panel(
    request: HttpRequest, text: str, scope: Scope, articles: ArticleTable
) -> NamePanel | None:
    """Describes the name of the kind that ?kind= asks for, or else the one in most articles."""
    kind = parameters.choice(request.GET, "kind", ("", *typed.WORDS.values()))
    names = queries.find_names(text) if kind or not text.islower() else []
    held = [(name, own) for name in names if len(own := holders.holding(articles, [name]))]
    if not held:
        return None
    held.sort(key=lambda one: (typed.WORDS[Kind(one[0].kind)] != kind, -len(one[1])))
    (name, own), *others = held
    term = typed.written(name.text, name.kind)
    beside = {each: queries.named_beside(articles, name, each, NAMES_BESIDE) for each in PLURALS}
    spellings = [one for one in holders.spellings(own, [name]) if one not in (name.text, text)]
    return NamePanel(
        name=name,
        term=term,
        address=name_page(name.text, name.kind, scope),
        articles=len(own),
        spellings=spellings[:SPELLINGS_SHOWN],
        beside=name_lists(beside, scope, name=[term]),
        namesakes=[(one, len(its), name_page(one.text, one.kind, scope)) for one, its in others],
    )
