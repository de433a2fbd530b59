"""Answers that look like success but are not what was asked for."""

import re

from django.utils.translation import gettext_noop as _
from scrapy.http import Response

from common.problems import Problem
from crawler.outlets import feeds
from crawler.outlets.fields import ArticleFields
from crawler.outlets.page import Page
from crawler.spiders.errors import PageError

CHALLENGE = re.compile(
    rb"document\.cookie\s*=|captcha|challenge-platform|checking your browser", re.IGNORECASE
)
LARGEST_CHALLENGE = 50_000  # bytes; larger pages are not parsed to find out
MOST_CHALLENGE_TEXT = 300  # characters
MOST_CHALLENGE_LINKS = 2
SHOWN_TEXT = "//body//text()[not(ancestor::script or ancestor::style)]"
MAINTENANCE = re.compile(r"bảo trì|nâng cấp hệ thống|maintenance", re.IGNORECASE)
LONGEST_NOTICE = 1_500  # characters
LEAST_OF_TITLE = 0.5  # of a link's words, on a page that is its article


def is_challenge(response: Response) -> bool:
    """Whether this is a nearly empty page that lets only a browser through."""
    if response.headers.get("cf-mitigated") == b"challenge":
        return True
    body = response.body
    if len(body) > LARGEST_CHALLENGE or not CHALLENGE.search(body) or is_xml(response):
        return False
    page = Page(body)
    shown = "".join("".join(page.root.xpath(SHOWN_TEXT)).split())
    has_content = page.meta.get("og:title") or len(page.all("a[href]")) > MOST_CHALLENGE_LINKS
    return len(shown) < MOST_CHALLENGE_TEXT and not has_content


def is_notice(page: ArticleFields, link: ArticleFields) -> bool:
    """Whether what was read as an article only stands in for it: short, and unlike its link."""
    says_so = bool(MAINTENANCE.search(page.title))
    if len(page.body) > LONGEST_NOTICE or (page.published and not says_so):
        return False
    if not link.title:
        return not page.published and (says_so or page.degraded)
    expected = _words(link.title)
    found = _words(f"{page.title} {page.description}")
    return len(expected & found) < LEAST_OF_TITLE * len(expected) and not _quotes(page, link)


def is_xml(response: Response) -> bool:
    return feeds.root_name(response.body) in (*feeds.FEED_ROOTS, *feeds.SITEMAP_ROOTS)


def require_whole(response: Response) -> None:
    """Raises if a feed or sitemap is cut short, which the parsers would not notice."""
    root = feeds.root_name(response.body).encode()
    closed = rb"</(?:\w+:)?%b\s*>|<(?:\w+:)?%b\b[^<>]*/>" % (root, root)
    if is_xml(response) and not re.search(closed, response.body):
        raise PageError(Problem(_("%(url)s is cut short"), url=response.url))


def _quotes(page: ArticleFields, link: ArticleFields) -> bool:
    """Whether the page has the feed's lead, as it still does under a rewritten headline."""
    return bool(link.description) and link.description[:60] in f"{page.description} {page.body}"


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
