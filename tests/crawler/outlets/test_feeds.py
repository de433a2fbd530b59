"""Feeds as sites really serve them."""

import unicodedata
from datetime import datetime

import pytest

from common.clock import VIETNAM
from crawler.outlets import Unreadable, addresses, feed_dates, feed_items, outlet_for

SITE = "https://bao.example"
LINK = f"<link>{SITE}/pha-1.html</link>"
TITLE = "Phà ngừng chạy qua sông Trà"

pytestmark = pytest.mark.usefixtures("wait")  # it is 10:00 on 12 March 2025


def rss(*items, start=""):
    inside = "".join(f"<item>{item}</item>" for item in items)
    spaces = 'xmlns:media="http://search.yahoo.com/mrss/" '
    spaces += 'xmlns:content="http://purl.org/rss/1.0/modules/content/" '
    spaces += 'xmlns:feedburner="http://rssnamespace.org/feedburner/ext/1.0"'
    return f"{start}<rss {spaces}><channel>{inside}</channel></rss>"


def atom(*entries):
    return f'<feed xmlns="http://www.w3.org/2005/Atom">{"".join(entries)}</feed>'


def read(feed, content_type=""):
    content = feed.encode() if isinstance(feed, str) else feed
    outlet = outlet_for("generic", "bao.example")
    return outlet.links(content, f"{SITE}/rss/tin.rss", content_type=content_type).articles


def declared(encoding):
    return rss(
        f"<title>{TITLE}</title>{LINK}", start=f'<?xml version="1.0" encoding="{encoding}"?>'
    )


def in_windows_1258(text):
    letters = unicodedata.normalize("NFD", text).replace("u\u031b", "ư").replace("o\u0302", "ô")
    return letters.encode("cp1258")


@pytest.mark.parametrize(
    ("content", "content_type"),
    [
        (in_windows_1258(rss(f"<title>{TITLE}</title>{LINK}")), "text/xml; charset=windows-1258"),
        (in_windows_1258(declared("windows-1258")), "text/xml"),
        (in_windows_1258(declared("windows-1258")), ""),
        (declared("utf-16").encode("utf-16"), "application/rss+xml"),
        (declared("utf-16").encode(), "application/rss+xml"),
        (declared("utf-8").encode("utf-8-sig"), "text/html; charset=ISO-8859-1"),
        (declared("utf-8").encode().replace(b"</item>", b"<summary>\xe1\xbb</summary></item>"), ""),
    ],
    ids=["header", "declared", "no header", "utf-16", "not utf-16", "wrong header", "cut letter"],
)
def test_encodings(content, content_type):
    assert read(content, content_type)[0].title == TITLE


@pytest.mark.parametrize(
    ("written", "right"),
    [
        ("<title><![CDATA[<font color=red>Phà</font> nghỉ]]></title>", "Phà nghỉ"),
        ("<title>&#60;b&#62;Phà&#60;/b&#62; nghỉ</title>", "Phà nghỉ"),
        ("<title><b>Phà</b> &amp; đò</title>", "Phà & đò"),
        ("<title>&lt;![CDATA[Phà nghỉ]]&gt;</title>", "Phà nghỉ"),
        ("<title>Sóng <2 m, gió < cấp 6</title>", "Sóng <2 m, gió < cấp 6"),
        ("<media:title>pha.jpg</media:title><title>Phà nghỉ</title>", "Phà nghỉ"),
        ("<title>Phà nghỉ</title><media:title>pha.jpg</media:title>", "Phà nghỉ"),
        ("<title>Phà nghỉ &#55357;&#56832;</title>", "Phà nghỉ \ufffd\ufffd"),
    ],
)
def test_titles(written, right):
    first, last = read(rss(written + LINK, "<title>Sau</title><link>/sau</link>"))
    assert (first.title, last.title) == (right, "Sau")


@pytest.mark.parametrize(
    ("written", "right"),
    [
        ("<media:description>Ảnh</media:description><description>Mở.</description>", "Mở."),
        ("<content:encoded>Cả bài.</content:encoded><description>Mở.</description>", "Mở."),
        ("<content:encoded>Cả bài.</content:encoded>", ""),
        ("<description><a href='/a'><img src='a'></a></br>(BM) - Mở.</description>", "Mở."),
    ],
)
def test_leads(written, right):
    assert read(rss(written + LINK))[0].description == right


@pytest.mark.parametrize(
    ("written", "right"),
    [
        ("<summary>Thẻ &lt;b&gt; in đậm</summary>", "Thẻ <b> in đậm"),
        ('<summary type="html">&lt;p&gt;Thẻ &amp;lt;b&amp;gt;&lt;/p&gt;</summary>', "Thẻ <b>"),
        (
            '<summary type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">'
            "<p>Một &amp; hai.</p><p>Ba.</p></div></summary>",
            "Một & hai. Ba.",
        ),
    ],
)
def test_atom_says_what_is_markup(written, right):
    assert read(atom(f'<entry><link href="/a"/>{written}</entry>'))[0].description == right


def test_relative_links_start_from_the_stated_base_or_the_feed():
    feed = atom(
        '<entry xml:base="/xe/"><link href="mot"/></entry>', '<entry><link href="hai"/></entry>'
    )
    assert [article.url for article in read(feed)] == [f"{SITE}/xe/mot", f"{SITE}/rss/hai"]


@pytest.mark.parametrize("name", ["guid", "feedburner:origLink"])
def test_a_link_through_a_click_counter_gives_way_to_the_articles_own(name):
    item = f"<link>https://dem.example/~r/bao/1</link><{name}>{SITE}/pha-1.html</{name}>"
    assert read(rss(item))[0].url == f"{SITE}/pha-1.html"


def test_a_feed_whose_links_all_lead_elsewhere_says_where():
    with pytest.raises(Unreadable, match=r"another site, moi\.example"):
        read(rss("<link>https://moi.example/pha-1.html</link><guid>123</guid>"))


def test_content_is_never_taken_for_a_file_or_an_address(tmp_path, monkeypatch, site):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "<rss>").write_text(rss(LINK))
    assert feed_items.read(b"<rss>", SITE).items == []
    assert feed_items.read(f"{site.address}/the-gioi.rss".encode(), SITE) is None
    assert read(rss(LINK, start=f'<!DOCTYPE rss SYSTEM "{site.address}/rss.dtd">'))
    assert not site.requests


@pytest.mark.parametrize(
    "address",
    [
        "http://amp.bao.example/pha?id=7",
        f"{SITE}/pha?id=7&ref=rss",
        f"{SITE}/pha?amp=1&id=7",
        f"{SITE}/pha?id=7&amp",
        f"{SITE}/pha?UTM_SOURCE=zalo&id=7&gad_source=1",
        f"{SITE}/pha?id=7&amp;utm_medium=rss",
        f"{SITE}/pha?utm_source=rss&amp;id=7",
    ],
)
def test_spellings_of_one_address(address):
    assert addresses.identity(address) == "bao.example/pha?id=7"


def test_a_parameter_that_may_name_the_article_stays():
    assert addresses.tidy(f"{SITE}/tin?ref=4512&ampe=5") == f"{SITE}/tin?ref=4512&ampe=5"


@pytest.mark.parametrize(
    ("written", "order", "right"),
    [
        (["2/13/2025", "2/12/2025", "2/1/2025"], "", ["13/02", "12/02", "01/02"]),
        (["13/2/2025", "3/2/2025"], "", ["13/02", "03/02"]),
        (["3/11/2025"], "", ["11/03"]),  # November has not come
        (["3/10/2024", "3/9/2024"], "", ["10/03", "09/03"]),  # a day apart, not a month
        (["10/3/2024", "9/3/2024"], "", ["10/03", "09/03"]),
        (["1/2/2025 06:30"], "", ["01/02"]),
        (["1/2/2025 6:30:00 AM"], "", ["02/01"]),
        (["1/2/2025 6:30:00 AM"], "day", ["01/02"]),
        (["1/2/2025", "13/2/2025"], "month", ["02/01", "13/02"]),
    ],
)
def test_the_order_of_day_and_month(written, order, right):
    assert [f"{moment.time:%d/%m}" for moment in feed_dates.read(written, order)] == right


@pytest.mark.parametrize(
    ("written", "right"),
    [
        ("T5, 14 Th11 2024 06:30:00 +0700", (datetime(2024, 11, 14, 6, 30, tzinfo=VIETNAM), True)),
        ("Thứ Năm, 12 Tháng Mười Hai 2024", (datetime(2024, 12, 12, tzinfo=VIETNAM), False)),
        ("2 tháng năm năm 2024", (datetime(2024, 5, 2, tzinfo=VIETNAM), False)),
        ("Tháng Tư 3, 2024", (datetime(2024, 4, 3, tzinfo=VIETNAM), False)),
        ("Thu, 01 Jan 1970 00:00:00 GMT", None),
        ("Sat, 12 Mar 2225 09:00:00 +0700", None),
        ("Wed, 12 Mar 2025 09:00:00 GMT", (datetime(2025, 3, 12, tzinfo=VIETNAM), False)),
        ("Thu, 13 Mar 2025 06:00:00 +0700", (datetime(2025, 3, 12, tzinfo=VIETNAM), False)),
        ("Wed, 12 Mar 2025 10:02:00 +0700", (datetime(2025, 3, 12, 10, tzinfo=VIETNAM), True)),
    ],
)
def test_dates(written, right):
    assert feed_dates.read([written]) == [right]
