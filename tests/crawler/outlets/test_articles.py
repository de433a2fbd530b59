"""Every layout, on small fictional pages that all hold the same article."""

import json
from dataclasses import replace
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.clock import VIETNAM
from crawler.outlets import OUTLETS, outlet_for
from crawler.outlets.fields import ArticleFields

HOST = "bao.example"
TITLE = "Cầu Lam Giang thông xe sớm ba tháng"
LEAD = "Cây cầu nối hai bờ sông được mở cho xe chạy từ sáng nay."
ONE = (
    "Sáng nay, những chiếc xe đầu tiên đã qua cầu Lam Giang, rút ngắn quãng đường từ thị trấn "
    "ra bến cá còn mười phút, thay cho chuyến phà đã chạy suốt bốn mươi năm qua."
)
TWO = (
    "Đơn vị thi công cho biết phần đường dẫn phía nam sẽ xong trước mùa mưa, và người dân hai "
    "bờ không phải trả phí khi qua cầu trong năm năm đầu tiên sau ngày khánh thành."
)
EXPECTED = ArticleFields(
    title=TITLE,
    description=LEAD,
    body=f"{ONE}\n{TWO}",
    author="An Nhiên",
    section="Thời sự",
    tags=("cầu", "giao thông"),
    published=datetime(2025, 3, 4, 6, 30, tzinfo=VIETNAM),
)
PATHS = {
    "vnexpress": "/cau-moi-4000001.html",
    "vietnamnet": "/cau-moi-2000001.html",
    "tuoitre": "/cau-moi-20250304060000001.htm",
    "thanhnien": "/cau-moi-185250304060000001.htm",
    "dantri": "/thoi-su/cau-moi-20250304060000001.htm",
    "generic": "/cau-lam-giang-thong-xe-som",
}
FIGURE = "<figure><img src=a.jpg><figcaption><p>Cầu nhìn từ trên cao.</p></figcaption></figure>"
TAGS = "<a href=/cau>cầu</a> <a href=/giao-thong>giao thông</a>"
TEXT = f"<p>{ONE}</p>{FIGURE}<p>{TWO}</p>"


def json_ld(published="2025-03-04T06:30:00+07:00", **more):
    steps = [("Trang chủ", "/"), ("Thời sự", "/thoi-su"), ("Giao thông", "/thoi-su/giao-thong")]
    trail = [{"name": name, "item": f"https://{HOST}{path}"} for name, path in steps]
    article = {"headline": TITLE, "description": LEAD, "datePublished": published}
    nodes = [
        {"@type": "BreadcrumbList", "itemListElement": trail},
        {"@type": "NewsArticle", "author": [{"@type": "Person", "name": "An Nhiên"}]}
        | article
        | more,
    ]
    return f'<script type="application/ld+json">{json.dumps({"@graph": nodes})}</script>'


def page(head, body):
    code = "<script>document.write('<p>Quảng cáo</p>')</script><style>p{}</style><!-- <script> -->"
    return f"<html><head>{code}{head}</head><body><nav><a href=/>Trang chủ</a></nav>{body}</body>"


def vnexpress(body):
    head = '<meta name=pubdate content="2025-03-04T06:30:00+07:00">'
    head += '<meta name=its_tag content="cầu, giao thông, cầu">'
    trail = "<ul class=breadcrumb><li><a>Thời sự</a></li><li><a>Giao thông</a></li></ul>"
    return page(head, trail + body)


HEADING = (
    f'<h1 class="title-detail mt20">\n{TITLE} </h1>'
    f"<p class=description><span class=location-stamp>Lam Giang</span>{LEAD}</p>"
)
BYLINE = '<p style="text-align:right;"><strong>An Nhiên</strong> <em>(tổng hợp)</em></p>'
RELATED = '<ul class="list-news hidden"><li>Phà ngừng chạy</li></ul>'
VIDEO = (
    "<figure class=item_slide_show><figcaption class=desc_cation>Xe qua cầu.</figcaption></figure>"
)
SLIDES = "".join(
    f"<div class=item_slide_show><div class=block_thumb_slide_show><div class=desc_cation>"
    f"<p>{text}</p></div></div><div class=desc_cation><p>{text}</p></div></div>"
    for text in (ONE, TWO)
)
VIETNAMNET_HEAD = json_ld("2025-03-04T06:30:00.000 +07:00")
VIETNAMNET_TOP = f"<div class=tag-cotnent>{TAGS}</div><h1 class=content-detail-title>{TITLE}</h1>"
SHARED_CMS = page(
    json_ld("2025-03-04T06:00:00+07:00", author={"@type": "Person", "name": "An Nhi&amp;#234;n"})
    + '<meta property="article:published_time" content="2025-03-04T06:30:00+07:00">',
    f"<h1>{TITLE}</h1><h2 class=detail-sapo>{LEAD}</h2><div class=detail-content><p>{ONE}</p>"
    "<div><div class=VideoCMS_Caption><p>Xe qua cầu.</p></div></div>"
    f"<div type=content><div><p>{TWO}</p>{FIGURE}</div></div><div type=RelatedOneNews><p>Phà</p>"
    f"</div><div class=readmore-body-box>Đọc tiếp</div></div><div class=detail-tab>{TAGS}</div>",
)
DANTRI_TAGS = TAGS.replace("href=", "data-content-name=article-tags href=/tim-kiem")
LAYOUTS = {
    "vnexpress 2022": vnexpress(
        f"{HEADING}<article class=fck_detail>{TEXT}{RELATED}"
        "<p class=author_mail><strong>An Nhiên</strong></p></article>"
    ),
    "vnexpress March 2026": vnexpress(
        f"{HEADING}<article class=fck_detail>{TEXT}<p>&gt;&gt; <a href=/x>Phà ngừng chạy</a></p>"
        f"{BYLINE}{RELATED}</article>"
    ),
    "vnexpress November 2026, with video": vnexpress(
        f"<h2 class=title>{TITLE}</h2><article class=fck_detail>{HEADING}{TEXT}<div>{VIDEO}</div>"
        "<p align=right><strong>An Nhiên</strong> <em>tổng hợp</em></p></article>"
    ),
    "vnexpress photo": vnexpress(
        f"{HEADING}<article class=fck_detail>{SLIDES}<div class=wrap_video><p>Xe chạy.</p></div>"
        f"<div class=width-detail-photo>{BYLINE}</div></article>"
    ),
    "vietnamnet 2019": page(
        json_ld("04-03-2025T06:30:00+07:00", author={"name": "Tòa soạn"}),
        f"<h1 class=title>{TITLE}</h1><div id=ArticleContent><div class=ArticleLead><p>{LEAD}</p>"
        f"</div><div class=article-relate>Phà</div><p>{ONE}</p><table><tr><td><img></td><td>Cầu"
        f"</td></tr></table><p>{TWO}</p><p><span class=bold>An Nhiên</span><i>(dịch)</i></p>"
        f"<div class=inner-article><p>Phà</p></div></div><div class=tagBoxContent>{TAGS}</div>",
    ),
    "vietnamnet March 2026": page(
        VIETNAMNET_HEAD,
        f"{VIETNAMNET_TOP}<h2 class=content-detail-sapo>{LEAD}</h2><div id=maincontent>{TEXT}"
        "<article class=ck-cms-wiki-news-full><p>Phà ngừng chạy</p></article></div>",
    ),
    "vietnamnet November 2026": page(
        VIETNAMNET_HEAD,
        f"{VIETNAMNET_TOP}<div class=content-detail-sapo><p>{LEAD}</p></div><div id=maincontent>"
        f"{TEXT}<div class=ck-cms-insert-neww-group>Phà ngừng chạy</div></div>",
    ),
    "vietnamnet video": page(
        VIETNAMNET_HEAD,
        f"{VIETNAMNET_TOP}<div class=video-detail__sabo>{LEAD}</div>"
        f"<div class=video-detail__content>{TEXT}</div>",
    ),
    "vietnamnet live": page(
        VIETNAMNET_HEAD,
        f"{VIETNAMNET_TOP}<h2 class=content-detail-sapo>{LEAD}</h2>"
        + "".join(
            f"<div class=newsFeature__listInfomation-post>{text}</div>" for text in (ONE, TWO)
        ),
    ),
    "tuoitre 2026": SHARED_CMS,
    "thanhnien 2026": SHARED_CMS,
    "dantri 2026": page(
        json_ld(),
        f"<h1>{TITLE}</h1><div>An Nhiên</div><h2>(Dân trí) - {LEAD}</h2><div id=desktop-in-article>"
        f"{TEXT}<aside>Phà ngừng chạy</aside></div>{DANTRI_TAGS}",
    ),
    "dantri earlier": page(
        json_ld(),
        f"<h1>{TITLE}</h1><p class=singular-sapo>(Dân trí) - {LEAD}</p>"
        f"<div class=singular-content>{TEXT}</div>{DANTRI_TAGS}",
    ),
    "generic with JSON-LD": page(
        json_ld(keywords="cầu, giao thông", headline=f"{TITLE} - Báo Mẫu"),
        f"<form><article><h1>{TITLE}</h1><p>{LEAD}</p>{TEXT}<p>Xe qua cầu. Ảnh: Thu Hạ</p>{BYLINE}"
        "<div class=related-news><p>Phà ngừng chạy từ tuần sau.</p></div></article></form>",
    ),
}


def extract(parser, html, path=None):
    return outlet_for(parser, HOST).article(html.encode(), f"https://{HOST}{path or PATHS[parser]}")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_every_field(layout):
    parser = layout.split()[0]
    expected = replace(EXPECTED, url=f"https://{HOST}{PATHS[parser]}")
    assert extract(parser, LAYOUTS[layout]) == expected


def test_a_live_summary_has_its_timelines_id_and_no_closing_link():
    path = "/cau-moi-4000001-tong-thuat.html"
    closing = "<p><strong><a href=/cau-moi-4000001.html>Xem diễn biến chính</a></strong></p>"
    html = vnexpress(f"{HEADING}<section class=fck_detail>{TEXT}{closing}</section>")
    article = extract("vnexpress", html, path)
    assert article == replace(EXPECTED, url=f"https://{HOST}{path}", author="")
    assert outlet_for("vnexpress", HOST).article_id(article.url) == "4000001"


def test_inline_markup_neither_splits_nor_joins_words():
    text = (
        "<p>Gi<b>á</b> <a href=/x>vàng</a><br>tăng</p><table><tr><td>Mua</td><td>Bán</td></table>"
    )
    html = vnexpress(f"{HEADING}<article class=fck_detail>{text}</article>")
    assert extract("vnexpress", html).body == "Giá vàng\ntăng\nMua Bán"


def test_a_page_with_only_a_video_is_not_degraded():
    article = extract(
        "vnexpress", vnexpress(f"{HEADING}<article class=fck_detail>{VIDEO}</article>")
    )
    assert (article.title, article.body, article.degraded) == (TITLE, "", False)


@pytest.mark.parametrize("parser", ["vnexpress", "vietnamnet", "tuoitre", "dantri"])
def test_after_a_redesign_general_methods_stand_in(parser):
    article = extract(parser, LAYOUTS["generic with JSON-LD"])
    assert replace(article, url="", tags=()) == replace(EXPECTED, tags=(), degraded=True)


def test_a_page_that_declares_nothing_is_an_undated_article_if_it_has_the_text():
    article = extract("generic", page("", f"<article><h1>{TITLE}</h1>{TEXT}</article>"))
    assert (article.title, article.body, article.published) == (TITLE, EXPECTED.body, None)


@pytest.mark.parametrize("parser", OUTLETS)
def test_what_is_not_an_article(parser):
    home = page("<title>Báo Mẫu</title>", f"<h1>Báo Mẫu</h1><article>{TEXT}</article>")
    missing = home.replace("<title>", f"<link rel=canonical href=https://{HOST}><title>")
    assert extract(parser, home, "/") is None
    assert extract(parser, home, "/404.html") is None
    assert extract(parser, home, "/thoi-su") is None
    assert extract(parser, missing) is None
    assert extract(parser, page("", "<h1>Không tìm thấy</h1><p>Bài không còn.</p>")) is None
    assert extract(parser, "") is None


@pytest.mark.parametrize(
    ("parser", "canonical", "trusted"),
    [
        ("vnexpress", f"https://{HOST}/cau-da-thong-4000001.html", True),
        ("vnexpress", f"https://{HOST}/bai-khac-4000002.html", False),
        ("vnexpress", "https://other.example/cau-moi-4000001.html", False),
        ("generic", f"https://{HOST}/cau-lam-giang-da-thong-xe", True),
        ("generic", f"https://{HOST}/bat-dong-san", False),
        ("generic", "javascript:alert(12345)", False),
    ],
)
def test_the_canonical_address_counts_only_if_it_is_this_articles(parser, canonical, trusted):
    head = f'<link rel=canonical href="{canonical}">{json_ld()}'
    url = extract(parser, page(head, f"{HEADING}<article class=fck_detail>{TEXT}</article>")).url
    assert url == (canonical if trusted else f"https://{HOST}{PATHS[parser]}")


def test_a_text_split_by_advertisements_is_whole_and_takes_in_no_teaser():
    parts = [f"Phần {number}. {text}" for number in range(3) for text in (ONE, TWO)]
    boxes = "".join(
        f"<div class=article-body><p>{one}</p><p>{two}</p></div><div class=qc>Quảng cáo</div>"
        for one, two in zip(parts[::2], parts[1::2], strict=True)
    )
    teaser = "<div class=article-body><h3><a href=/pha>Phà</a></h3><p>Phà nghỉ từ mai.</p></div>"
    article = extract("generic", page(json_ld(), f"<h1>{TITLE}</h1>{boxes}{teaser}"))
    assert article.body.split("\n") == parts


def test_labels_outside_the_texts_box_are_not_body():
    html = (
        f"<article><p>Cài ứng dụng của chúng tôi</p><h1>{TITLE}</h1>"
        f"<div><p>Nối hai bờ</p>{TEXT}</div><p class=nguon>Tạp chí Cầu đường</p></article>"
    )
    assert extract("generic", page(json_ld(), html)).body == f"Nối hai bờ\n{EXPECTED.body}"


@pytest.mark.parametrize(
    ("shown", "author"), [("<p data-role=author>Thu Hạ</p>", "Thu Hạ"), ("", "")]
)
def test_a_cut_title_a_stamp_and_the_host_as_author(shown, author):
    head = json_ld(
        headline=f"{TITLE[:22]}…",
        description=f"(BM)- {LEAD}",
        author={"@type": "Person", "name": HOST},
    )
    article = extract("generic", page(head, f"<h1>{TITLE}</h1>{shown}<article>{TEXT}</article>"))
    assert (article.title, article.description, article.author) == (TITLE, LEAD, author)


def test_a_page_in_another_encoding():
    html = page(json_ld(), "<h1>Café</h1><div class=detail-content>Cà phê</div>").replace("ủ", "u")
    url = f"https://{HOST}{PATHS['tuoitre']}"
    content = html.encode("cp1252", "xmlcharrefreplace")
    assert outlet_for("tuoitre", HOST).article(content, url, "cp1252").body == "Cà phê"


KEYS = st.sampled_from(["@type", "@graph", "author", "name", "item", "itemListElement", "keywords"])
ANY_JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["NewsArticle", "BreadcrumbList"]),
    lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner),
    max_leaves=10,
)


@given(st.dictionaries(KEYS, ANY_JSON), st.sampled_from(["NewsArticle", "BreadcrumbList"]))
def test_json_ld_of_any_shape_does_no_harm(node, kind):
    script = f'<script type="application/ld+json">{json.dumps(node | {"@type": kind})}</script>'
    html = page(script, f"{HEADING}<article class=fck_detail>{TEXT}</article>")
    assert extract("vnexpress", html).body == EXPECTED.body
