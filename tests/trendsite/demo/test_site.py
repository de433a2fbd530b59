from datetime import datetime, timedelta
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from common.clock import VIETNAM
from crawler.outlets import outlet_for
from trendsite.demo import newsroom
from trendsite.demo.outlets import OUTLETS
from trendsite.demo.server import Server
from trendsite.demo.site import Site

NOW = datetime(2026, 3, 4, 9, 30, tzinfo=VIETNAM)


@pytest.fixture(scope="module")
def pieces():
    return newsroom.write(NOW)


@pytest.fixture(params=OUTLETS[:2], ids=lambda outlet: outlet.parser)
def site(request, pieces):
    return Site(request.param, pieces, lambda: NOW)


def parser_of(site):
    return outlet_for(site.outlet.parser, site.outlet.host)


def fetch(site, url):
    return site.get(url.removeprefix(f"https://{site.outlet.host}")).text.encode()


def listed(site, listings):
    pages = (parser_of(site).links(fetch(site, url), url) for url, *_ in listings)
    return {article.url for page in pages for article in page.articles}


def published(site):
    return [piece for piece in site.pieces.values() if piece.published <= NOW]


def test_the_real_parser_reads_back_what_was_written(site):
    for piece in published(site)[::4]:
        assert parser_of(site).article(fetch(site, piece.url), piece.url) == piece.fields


@pytest.mark.parametrize("days_ago", [0, 1, 42])
def test_the_archive_lists_exactly_a_days_articles(site, days_ago):
    day = NOW.date() - timedelta(days=days_ago)
    expected = {piece.url for piece in published(site) if piece.published.date() == day}
    assert expected
    assert listed(site, parser_of(site).day_listings(day)) == expected


def test_articles_appear_when_their_time_comes(site):
    coming = [piece for piece in site.pieces.values() if piece.published > NOW][-1]
    assert site.get(coming.path).status == 404
    assert coming.url not in listed(site, parser_of(site).latest())
    site.now = lambda: coming.published
    assert site.get(coming.path).status == 200
    assert coming.url in listed(site, parser_of(site).latest())


def test_every_page_says_that_it_is_fictional(site):
    listings = [*parser_of(site).latest(), *parser_of(site).day_listings(NOW.date())]
    for url in ["/", "/robots.txt", "/nothing", published(site)[0].url, *(x.url for x in listings)]:
        text = fetch(site, url).decode().lower()
        assert "hư cấu" in text and "fictional" in text


def test_a_reader_can_open_an_article(site):
    piece = published(site)[0]
    with Server(site) as server:
        address = server.start()
        with urlopen(address + piece.path) as page:
            assert piece.fields.author in page.read().decode()
        with pytest.raises(HTTPError, match="404") as missing:
            urlopen(address + "/tin-1234567.html")
        missing.value.close()
        server.shutdown()
