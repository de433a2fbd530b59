"""A tiny site on loopback that tests can publish to, break and watch, and a clock they can move."""

import re
import threading
import zlib
from datetime import datetime, timedelta
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from asgiref.sync import async_to_sync

from common import clock
from crawler import process
from crawler.models import Article, CollectedDay, Feed, Source

HOST = "bao.example"
NOW = datetime(2025, 3, 12, 10, 0, tzinfo=clock.VIETNAM)  # a Wednesday
TODAY = NOW.date()
PAGE_SIZE = 3
TEXT = "Nhà máy nước mới của huyện bắt đầu chạy thử, cấp nước sạch cho ba xã ven sông. " * 6


def days_ago(days):
    return TODAY - timedelta(days=days)


def collected(source):
    """How many days ago each collected day was."""
    days = CollectedDay.objects.filter(source=source).values_list("day", flat=True)
    return sorted((TODAY - day).days for day in days)


def titles():
    return set(Article.objects.values_list("title", flat=True))


def whole():
    """The titles of the articles that have their text."""
    return set(Article.objects.exclude(body="").values_list("title", flat=True))


class Newspaper:
    """Laid out like VietNamNet. `answers[path]` holds replies to give first; the last one stays."""

    def __init__(self, address="127.0.0.1"):
        self.articles = {}
        self.answers = {}
        self.requests = []
        self.feed_size = 1000
        self.server = ThreadingHTTPServer((address, 0), self.handler(), bind_and_activate=False)
        self.server.request_queue_size = 64
        self.server.server_bind()
        self.server.server_activate()
        self.port = self.server.server_port
        self.address = f"http://{address}:{self.port}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()

    def publish(self, title, hours_ago=1.0, number=None, slug="tin"):
        number = number or 1_000_000 + len(self.articles)
        path = f"/{slug}-{number}.html"
        self.articles[number] = (clock.now() - timedelta(hours=hours_ago), title, path)
        return path

    def answer(self, path, *replies):
        """Each reply is a status, (status, headers[, body]), or None for the usual page."""
        self.answers[path] = [(r,) if isinstance(r, int) else r for r in replies]

    @property
    def paths(self):
        return [path for path, _ in self.requests]

    @property
    def article_paths(self):
        return [path for path in self.paths if re.search(r"-\d+\.html$", path)]

    def feed(self, articles):
        items = "".join(
            f"<item><title>{title}</title><link>https://{HOST}{path}</link>"
            f"<description>Tóm tắt.</description><pubDate>{format_datetime(when)}</pubDate></item>"
            for when, title, path in articles
        )
        return f"<rss><channel><title>Thế giới - Báo Mẫu</title>{items}</channel></rss>"

    def listing(self, articles, index, query):
        shown = articles[index * PAGE_SIZE :][:PAGE_SIZE]
        links = "".join(f'<h3><a href="{path}">{title}</a></h3>' for _, title, path in shown)
        if len(articles) > (index + 1) * PAGE_SIZE:
            links += f'<li class="pagination-next"><a href="/tin-tuc-24h-p{index + 1}{query}">›</a>'
        return f"<html><body>{links}</body></html>"

    def page(self, when, title, path):
        return f"""<html><head><link rel="canonical" href="https://{HOST}{path}">
            <script type="application/ld+json">{{"@type": "NewsArticle",
            "datePublished": "{when.isoformat()}"}}</script></head><body>
            <h1 class="content-detail-title">{title}</h1>
            <h2 class="content-detail-sapo">Mở đầu.</h2>
            <article id="maincontent"><p>{TEXT}</p></article></body></html>"""

    def usual(self, path):
        newest = sorted(self.articles.values(), reverse=True)
        if path == "/":
            return '<html><link rel="alternate" type="application/rss+xml" href="/the-gioi.rss">'
        if path.endswith(".rss") or path == "/sitemap-news.xml":
            return self.feed(newest[: self.feed_size] if path == "/the-gioi.rss" else [])
        if found := re.fullmatch(r"/tin-tuc-24h-p(\d+)(\?bydate=([\d/]+).*)", path):
            day = [article for article in newest if f"{article[0]:%d/%m/%Y}" == found[3]]
            return self.listing(day, int(found[1]), found[2])
        if (found := re.search(r"-(\d+)\.html$", path)) and int(found[1]) in self.articles:
            return self.page(*self.articles[int(found[1])])
        return None

    def reply(self, path, headers):
        self.requests.append((path, headers))
        waiting = self.answers.get(path, [None])
        if given := (waiting.pop(0) if len(waiting) > 1 else waiting[0]):
            return (*given, *({}, "")[len(given) - 1 :])
        if (body := self.usual(path)) is None:
            return 404, {}, ""
        tag = f'"{zlib.crc32(body.encode())}"'
        return (304, {}, "") if headers["If-None-Match"] == tag else (200, {"ETag": tag}, body)

    def handler(site):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                status, headers, body = site.reply(self.path, self.headers)
                body = body.encode() if isinstance(body, str) else body
                self.send_response(status)
                usual = {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body)}
                for name, value in (usual | headers).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        return Handler


@pytest.fixture
def site(settings):
    site = Newspaper()
    settings.MIRRORS = {HOST: site.address}
    yield site
    site.close()


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock at NOW; `wait(hours=2)` moves it on."""

    class Stopped(datetime):
        moment = NOW

        @classmethod
        def now(cls, zone):
            cls.moment += timedelta(microseconds=1)
            return cls.moment

    def wait(**time):
        Stopped.moment += timedelta(**time)

    monkeypatch.setattr(clock, "datetime", Stopped)
    return wait


@pytest.fixture
def sleeps(monkeypatch, db, wait):
    """Spiders run in this process, and their waits are noted instead of sat out."""
    from crawler.spiders import jobs, politeness

    def run_job(name, seconds, stop=None, **job):
        return async_to_sync(getattr(jobs, name))(**job)

    async def sleep(seconds):
        noted.append(seconds)

    noted = []
    monkeypatch.setattr(process, "run_job", run_job)
    monkeypatch.setattr(politeness, "sleep", sleep)
    monkeypatch.setattr(politeness, "monotonic", lambda: 0)
    return noted


@pytest.fixture
def source(site, sleeps):
    """Has an archive."""
    return Source.objects.create(name="Báo Mẫu", host=HOST, parser="vietnamnet", paused=False)


@pytest.fixture
def feed_source(site, sleeps):
    """Has one feed and no archive."""
    source = Source.objects.create(name="Báo Mẫu", host=HOST, paused=False)
    Feed.objects.create(source=source, url=f"https://{HOST}/the-gioi.rss", section="Thế giới")
    return source
