"""Why a keyword's count is not the count of a search for its text."""

from dataclasses import dataclass

from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.search.matching import Search, indexed, parse, quoted
from analytics.findings.search.suggestions import other_names
from analytics.models import Keyword
from analytics.store import postings
from analytics.store.scope import QueryError
from analytics.store.table import ArticleTable
from analytics.text.search_tokens import tokens
from crawler.expiry import last_expired

CANDIDATES = 500
EXAMPLES = 3


@dataclass(frozen=True)
class Difference:
    search: Search
    articles: int  # that the search finds
    search_finds_more: bool  # some that lack the keyword
    longer_words: list[str]  # in which those have its text
    keyword_finds_more: bool
    aliases: list[str]


def difference(articles: ArticleTable, keyword: Keyword) -> Difference | None:
    """How a keyword's articles differ from a search's. None if they agree or text is missing."""
    try:
        search = Search(parse(quoted(keyword.text)))
        exact = search.reworded("=" + search.query.text) or search  # or "Nga" would find "ngã"
    except QueryError:
        return None
    found, held = exact.mask(articles), postings.holding(articles, keyword.id)
    if (found == held).all() or not indexed(articles).all():
        return None
    if last_expired(articles.first_day, articles.date_of(articles.day[-1])):
        return None
    search = search if (search.mask(articles) == found).all() else exact
    only_found, only_held = found & ~held, held & ~found
    return Difference(
        search=search,
        articles=int(found.sum()),
        search_finds_more=bool(only_found.any()),
        longer_words=_longer_words(articles.where(only_found), keyword.text),
        keyword_finds_more=bool(only_held.any()),
        aliases=other_names(keyword.text, search, articles.where(only_held))[:EXAMPLES],
    )


def _longer_words(articles: ArticleTable, text: str) -> list[str]:
    commonest = articles.tally("top").commonest(CANDIDATES).tolist()
    texts, part = keyword_texts(commonest), _spelt(text)
    longer = (texts[id] for id in commonest)
    return [word for word in longer if part in _spelt(word) and part != _spelt(word)][:EXAMPLES]


def _spelt(text: str) -> str:
    return f" {' '.join(tokens(text))} "
