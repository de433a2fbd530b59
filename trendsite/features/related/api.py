"""Serves the words used like a keyword, and the keywords that share its articles."""

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.related import queries as related_queries
from analytics.findings.search.keyword_or_search import keyword_of
from trendsite.features.keywords.feature import SubjectParameters
from trendsite.features.related.feature import RelatedParameters, WordCount, feature
from trendsite.web.api.shapes import Counted, Edge, Listed, Shape, edges, taken_from
from trendsite.web.parameters import Text, parameter


class RelatedKeyword(RelatedParameters):
    keyword: Text = parameter(_("A keyword."), "")


class RelatedWord(Shape):
    keyword: str = taken_from("text")
    score: float


class RelatedWords(Listed[RelatedWord], Counted):
    measure: str
    edges: list[Edge]


@feature.route(
    "/related",
    _("Words used like a keyword in the whole archive, and their graph."),
    needs="keyword",
)
def related(request: HttpRequest, asked: RelatedKeyword) -> RelatedWords:
    subject, about = SubjectParameters(keyword=asked.keyword).subject(asked.learnt_from())
    [text] = about.keywords
    graph = related_queries.related_graph(
        keyword_of(subject), text, asked.n, asked.measure, asked.within
    )
    words = [{"text": word, **edge} for word, edge in graph[text].items()]
    return RelatedWords.of(asked, items=words, edges=edges(graph, "score"), about=about)


class Companion(Shape):
    keyword: str = taken_from("text")
    articles: int
    out_of: int


class Companions(Listed[Companion], Counted):
    pass


@feature.route(
    "/cooccurring",
    _("Keywords that share articles with a search or a keyword. By default over all dates."),
)
def cooccurring(request: HttpRequest, words: WordCount, asked: SubjectParameters) -> Companions:
    subject, about = asked.subject(asked.scope)
    found = related_queries.cooccurring(asked.scope, subject, words.n)
    return Companions.of(items=found, about=about)
