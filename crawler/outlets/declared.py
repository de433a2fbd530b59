"""What a page says of itself, in JSON-LD and meta tags."""

import json
from collections.abc import Iterator
from typing import Any

from crawler.outlets import addresses, dates, feed_dates
from crawler.outlets.page import Page
from crawler.outlets.text import line, unescape

ARTICLE_TYPES = ("Article", "BlogPosting")  # with their kinds: NewsArticle, LiveBlogPosting
DATE_METAS = ("article:published_time", "pubdate", "datePublished")

Node = dict[str, Any]


class Declared:
    def __init__(self, page: Page) -> None:
        self._meta = page.meta
        self._nodes = list(_nodes(page))
        self._article = self._node(*ARTICLE_TYPES)

    @property
    def is_article(self) -> bool:
        return bool(self._article or (self._meta.get("og:type") == "article" and self.published))

    @property
    def title(self) -> str:
        return _text(self._article.get("headline") or self._meta.get("og:title"))

    @property
    def description(self) -> str:
        return _text(
            self._article.get("description")
            or self._meta.get("og:description")
            or self._meta.get("description")
        )

    @property
    def body(self) -> str:
        body = self._article.get("articleBody")
        return unescape(body) if isinstance(body, str) else ""

    @property
    def published(self) -> dates.Moment | None:
        # The meta tags come first because JSON-LD is often rounded to the minute.
        stated = [*map(self._meta.get, DATE_METAS), self._article.get("datePublished")]
        moments = (
            dates.parse(text, month_first=bool(feed_dates.AMERICAN.fullmatch(text)))
            for text in map(_text, stated)
        )
        return next(filter(None, moments), None)

    @property
    def author(self) -> str:
        """The authors who are people. Outlets name themselves where they know no author."""
        names = [
            _text(author.get("name") if isinstance(author, dict) else author)
            for author in _listed(self._article.get("author"))
            if not isinstance(author, dict) or author.get("@type") != "Organization"
        ]
        site = _text(self._meta.get("og:site_name")).lower()
        return "; ".join(name for name in names if name and name.lower() != site)

    @property
    def section(self) -> str:
        """The top-level section: the first step of the breadcrumb after the home page."""
        for step in _listed(self._node("BreadcrumbList").get("itemListElement")):
            if not isinstance(step, dict):
                continue
            item = step.get("item")
            item = item if isinstance(item, dict) else {"@id": item}
            address, name = _text(item.get("@id")), _text(step.get("name") or item.get("name"))
            if address and not addresses.is_home(address) and name not in ("", self.title):
                return name
        stated = _listed(self._meta.get("article:section") or self._article.get("articleSection"))
        return _text(stated[0]) if stated else ""

    @property
    def tags(self) -> tuple[str, ...]:
        stated = _listed(self._article.get("keywords") or self._meta.get("news_keywords"))
        return split_tags(",".join(map(_text, stated)))

    def _node(self, *types: str) -> Node:
        for node in self._nodes:
            if any(_text(kind).endswith(types) for kind in _listed(node.get("@type"))):
                return node
        return {}


def split_tags(tags: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(line, tags.split(",")))))


def _nodes(page: Page) -> Iterator[Node]:
    for script in page.root.iter("script"):
        if "ld+json" not in script.get("type", ""):
            continue
        try:
            nodes = _listed(json.loads(script.text or "", strict=False))
        except (ValueError, RecursionError):
            continue
        for node in nodes:
            if isinstance(node, dict):
                yield node
                yield from (part for part in _listed(node.get("@graph")) if isinstance(part, dict))


def _listed(value: object) -> list[Any]:
    """The value as a flat list. JSON-LD allows one value or a list, and Dân trí nests lists."""
    if not isinstance(value, list):
        return [] if value is None else [value]
    return [part for item in value for part in (item if isinstance(item, list) else [item])]


def _text(value: object) -> str:
    return line(unescape(value)) if isinstance(value, str) else ""
