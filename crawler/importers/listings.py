"""Tells an article's own address from that of the listing page on which a scraper found it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from common import clock
from crawler.models import Article, Source
from crawler.outlets import addresses, outlet_for
from crawler.outlets.fields import ArticleFields
from crawler.outlets.text import label_key
from crawler.store import article_key

PAGED = re.compile(r"\b(?:page|trang)[-=/]\d", re.IGNORECASE)

Sourced = tuple[Source, ArticleFields]


class Listings:
    """Drops an address that different articles share, so that each is known by its text."""

    def __init__(self) -> None:
        self.dropped = 0  # rows
        self._stored: dict[str, set[str]] = {}  # by listing, the title already stored under it

    def cleared(self, articles: Sequence[Sourced]) -> list[Sourced]:
        sharing = defaultdict(list)
        for source, article in articles:
            sharing[article.url].append((source, article))
        for url, group in sharing.items():
            if url and len(group) > 1 and url not in self._stored and _is_listing(url, group):
                self._stored[url] = _titles_stored_at(url, {source for source, _article in group})
        return [(source, self._cleared(article)) for source, article in articles]

    def _cleared(self, article: ArticleFields) -> ArticleFields:
        if article.url not in self._stored or _name(article) in self._stored[article.url]:
            return article
        self.dropped += 1
        return replace(article, url="")


def _is_listing(url: str, group: list[Sourced]) -> bool:
    source = group[0][0]
    if outlet_for(source.parser, source.host).article_id(url):
        return False
    names = {_name(article) for _source, article in group}
    days = {clock.day_of(article.published) for _source, article in group if article.published}
    # An article's title may be edited, so its kind of address takes more evidence.
    is_likely_own = addresses.looks_like_article(url) and not PAGED.search(url)
    return len(names) > 1 + is_likely_own or len(days) > 2


def _titles_stored_at(url: str, sources: set[Source]) -> set[str]:
    return {
        label_key(title)
        for source in sources
        for title in Article.objects.filter(
            source=source, key=article_key(source, url)
        ).values_list("title", flat=True)
    }


def _name(article: ArticleFields) -> str:
    return label_key(article.title or (article.description or article.body)[:200])
