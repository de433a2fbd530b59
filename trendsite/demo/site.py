"""Renders a fictional outlet's site, at the addresses and in the markup that its parser reads."""

import re
from collections.abc import Callable
from datetime import datetime
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import unquote

from django.template.loader import render_to_string

from crawler.outlets import outlet_for, vnexpress
from trendsite.demo.newsroom import Piece
from trendsite.demo.outlets import Outlet

LATEST = 40  # articles in a feed, in the sitemap and on the home page
ROBOTS = "# Tin hư cấu. Fictional news.\nUser-agent: *\nAllow: /\n"
ARTICLE = re.compile(r"-(\d{7})\.html$")
SECTION_BY_DAY = re.compile(r"/cateid/(\d+)/fromdate/(\d{1,12})/todate/(\d{1,12})/")
ALL_BY_DAY = re.compile(r"[?&]bydate=(\d\d/\d\d/\d{4})")
SECTION_NAMES = {str(number): name for _, name, number in vnexpress.SECTIONS}


class Answer(NamedTuple):
    text: str
    content_type: str
    status: HTTPStatus = HTTPStatus.OK


class Site:
    def __init__(self, outlet: Outlet, pieces: list[Piece], now: Callable[[], datetime]) -> None:
        self.outlet = outlet
        self.pieces = {piece.id: piece for piece in reversed(pieces) if piece.outlet == outlet}
        self.now = now
        feeds = outlet_for(outlet.parser, outlet.host).feeds()
        self.feeds = {feed.url: feed.section for feed in feeds}

    def get(self, target: str) -> Answer:
        """Gives what the site holds by now at this path and query."""
        if target == "/robots.txt":
            return Answer(ROBOTS, "text/plain")
        if target == "/":
            return self._page("listing.html", title="Tin mới nhất", pieces=self._out()[:LATEST])
        if target == "/sitemap-news.xml":
            return self._page("sitemap.xml", pieces=self._out()[:LATEST])
        if (section := self.feeds.get(f"https://{self.outlet.host}{target}")) is not None:
            return self._page("feed.xml", pieces=self._out(section)[:LATEST])
        if (found := SECTION_BY_DAY.search(target)) and found[1] in SECTION_NAMES:
            first, last = int(found[2]), int(found[3])
            pieces = self._out(SECTION_NAMES[found[1]])
            pieces = [piece for piece in pieces if first <= piece.published.timestamp() <= last]
            return self._page("listing.html", title="Tin theo ngày", pieces=pieces)
        if found := ALL_BY_DAY.search(unquote(target)):
            pieces = [piece for piece in self._out() if f"{piece.published:%d/%m/%Y}" == found[1]]
            return self._page("listing.html", title="Tin theo ngày", pieces=pieces)
        found = ARTICLE.search(target)
        piece = self.pieces.get(int(found[1])) if found else None
        if piece and piece.published <= self.now():
            return self._page(f"{self.outlet.parser}.html", title=piece.title, article=piece.fields)
        missing = self._page("page.html", title="Không tìm thấy trang")
        return missing._replace(status=HTTPStatus.NOT_FOUND)

    def _out(self, section: str = "") -> list[Piece]:
        """Lists what has been published, newest first."""
        now = self.now()
        return [
            piece
            for piece in self.pieces.values()
            if piece.published <= now and section in ("", piece.section)
        ]

    def _page(self, template: str, **context: Any) -> Answer:
        text = render_to_string(f"newsroom/{template}", {"outlet": self.outlet, **context})
        return Answer(text, "application/xml" if template.endswith(".xml") else "text/html")
