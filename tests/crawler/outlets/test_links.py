from datetime import date, datetime

import pytest

from common.clock import VIETNAM
from crawler.outlets import OUTLETS, Listing, Unreadable, outlet_for, parser_for_host
from crawler.outlets.discovery import find_feeds
from crawler.outlets.fields import ArticleFields

SITE = "https://bao.example"
DAY = date(2025, 3, 4)
MORNING = datetime(2025, 3, 4, 6, 30, tzinfo=VIETNAM)


def links(parser, content, path="/tin.rss", section=""):
    return outlet_for(parser, "bao.example").links(content.encode(), SITE + path, section)


def rss(*items):
    inside = "".join(f"<item>{item}</item>" for item in items)
    return f"<rss><channel><title>Thế giới - Báo Mẫu</title>{inside}</channel></rss>"


@pytest.mark.parametrize(
    ("parser", "path", "expected"),
    [
        ("vnexpress", "/bong-da/top-10-3897791.html#box_comment_vne", "3897791"),
        ("vnexpress", "/kinh-doanh-p2", None),
        ("vietnamnet", "/vn/cong-nghe/ung-dung/meo-514378.html", "514378"),
        ("vietnamnet", "/gia-vang-tag12345678901234567890.html", None),
        ("vietnamnet", "/tac-gia/an-nhien-100921.html", None),
        ("tuoitre", "/mua-202503040630001.htm?utm_source=rss", "202503040630001"),
        ("thanhnien", "/mua-1851054321.htm", "1851054321"),
        ("thanhnien", "/chu-de/mua-2021.htm", None),
        ("generic", "/mua-4000001.html", None),
    ],
)
def test_article_ids(parser, path, expected):
    assert outlet_for(parser, "bao.example").article_id(SITE + path) == expected


@pytest.mark.parametrize("parser", OUTLETS)
def test_no_outlet_assumes_its_host(parser):
    outlet = outlet_for(parser, "bao.example")
    assert all(
        page.url.startswith(SITE + "/") for page in outlet.latest() + outlet.day_listings(DAY)
    )
    assert not outlet.owns("https://bao.example.evil.example/")
    assert not outlet.owns("https://bao.example@evil.example/")
    assert parser_for_host("www." + outlet.default_host) == parser


def test_a_day_archive_spans_the_day_in_vietnam():
    assert (
        "/fromdate/1741021200/todate/1741107599/"
        in OUTLETS["vnexpress"]("a.b").day_listings(DAY)[0].url
    )
    assert "bydate=04/03/2025-04/03/2025" in OUTLETS["vietnamnet"]("a.b").day_listings(DAY)[0].url


def test_feed_items_are_articles():
    item = (
        "<title><![CDATA[ Lũ &amp;apos;lịch sử&amp;apos; ở R&D ]]></title>"
        f'<description><![CDATA[<a href="x"><img src="y"></a></br>Nước &gt; 2 m.]]></description>'
        f"<pubDate>Tue, 04 Mar 2025 06:30:00 +0700</pubDate><link>{SITE}/lu-2000001.html</link>"
    )
    elsewhere = "<title>Khác</title><link>https://other.example/a-2000002.html</link>"
    found = links("vietnamnet", rss(item, item, elsewhere, "<title>Không</title>"), section="Xe")
    assert found.articles == [
        ArticleFields(
            url=f"{SITE}/lu-2000001.html",
            title="Lũ 'lịch sử' ở R&D",
            description="Nước > 2 m.",
            section="Xe",
            published=MORNING,
        )
    ]


def test_tuoi_tre_dates_its_feeds_month_first():
    item = "<link>/a-20250304063000001.htm</link><pubDate>3/4/2025 6:30:00 AM</pubDate>"
    assert links("tuoitre", rss(item)).articles[0].published == MORNING


def test_a_feed_that_is_not_quite_xml():
    item = "<title>M&A\x0b b&aacute;n &#7903; T&amp;T</title><link>/tin?a=1&b=2</link>"
    [article] = links("generic", "\n <?xml version='1.0'?>" + rss(item)).articles
    assert (article.title, article.url) == ("M&A bán ở T&T", f"{SITE}/tin?a=1&b=2")


def test_a_feed_cannot_define_entities(tmp_path):
    (tmp_path / "private").write_text("private words")
    doctype = f'<!DOCTYPE rss [<!ENTITY file SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    found = links("generic", doctype + rss("<title>&file;</title><link>/a</link>"))
    assert found.articles[0].title == "&file;"


def test_atom():
    feed = (
        '<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Mưa</title>'
        '<link rel="edit" href="/edit"/><link href="https://tin.bao.example/mua"/>'
        '<category term="Thời sự"/><summary>To.</summary><updated>2025-03-05T00:00:00Z</updated>'
        "<published>2025-03-03T23:30:00Z</published></entry></feed>"
    )
    assert links("generic", feed).articles == [
        ArticleFields(
            "https://tin.bao.example/mua", "Mưa", "To.", section="Thời sự", published=MORNING
        )
    ]


@pytest.mark.parametrize(
    "content",
    [
        "",
        "<html><a href=/a-4000001.html>",
        "<rss><channel><ti",
    ],
)
def test_a_feed_address_that_gives_something_else(content):
    with pytest.raises(Unreadable):
        links("vnexpress", content)


def test_an_empty_feed_is_readable():
    assert links("vnexpress", rss()) == ([], [])


def test_a_listing_gives_each_article_once_and_the_next_page():
    html = (
        f'<article data-publishtime="{MORNING.timestamp():.0f}"><a href="/a-4000001.html"></a>'
        '<a href="/a-4000001.html#box_comment_vne"></a><a href="/cu-4000002.html"></a></article>'
        '<a href="http://[broken"></a><a href="/thoi-su"></a><a class="next-page" href="/tin-p2">'
    )
    found = links("vnexpress", html, "/tin")
    assert [(a.url, a.published) for a in found.articles] == [
        (f"{SITE}/a-4000001.html", MORNING),
        (f"{SITE}/cu-4000002.html", None),
    ]
    assert found.more == [f"{SITE}/tin-p2"]


def test_paging_ends_at_a_page_without_articles():
    assert links("vietnamnet", "<li class=pagination-next><a href=/tin-page9>", "/tin").more == []


def test_sitemaps_lead_from_the_index_to_a_days_articles():
    names = ["categories", "sitemaps-2025-3-1-5", "sitemaps-2025-3-6-10", "sitemaps-2025-2-1-5"]
    entries = "".join(f"<sitemap><loc>{SITE}/{name}.xml</loc></sitemap>" for name in names)
    more = links("thanhnien", f'<sitemapindex xmlns="urn:x">{entries}</sitemapindex>').more
    outlet = outlet_for("thanhnien", "bao.example")
    assert [url for url in more if outlet.may_hold(url, DAY)] == [f"{SITE}/sitemaps-2025-3-1-5.xml"]

    url = f"{SITE}/mua-185250304060000001.htm"
    entries = f"<url><loc>{url}</loc><lastmod>{MORNING.isoformat()}</lastmod></url>"
    entries += f"<url><loc>{SITE}/thoi-su.htm</loc></url>"
    found = links("thanhnien", f"<urlset>{entries}</urlset>")
    assert found.articles == [ArticleFields(url=url, published=MORNING)]


def test_a_pasted_feed_is_its_own_feed():
    assert find_feeds(rss().encode(), f"{SITE}/x") == [Listing(f"{SITE}/x", "Thế giới")]


def test_a_pasted_page_gives_the_feeds_it_advertises_or_links_to():
    html = (
        '<link rel=alternate type="application/rss+xml" href=/feed/ title="Mới nhất | Báo Mẫu">'
        '<link rel=alternate type="application/rss+xml" href=/comments/feed/>'
        "<a href=/feed>RSS</a><a href=/rss/xe.rss>Xe</a><a href=file:///a.rss></a><a href=/xe></a>"
    )
    assert find_feeds(html.encode(), SITE) == [
        Listing(f"{SITE}/feed/", "Mới nhất"),
        Listing(f"{SITE}/rss/xe.rss", "Xe"),
    ]
