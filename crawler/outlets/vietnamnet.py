"""VietNamNet: text, photo, video and live articles, in the markups of 2019 and of 2024 to 2026."""

import re
from datetime import date
from urllib.parse import unquote

from crawler.outlets import body
from crawler.outlets.base import Layout, Listing, Outlet, gettext_noop
from crawler.outlets.page import Page, remove, text_of

OLD_BYLINE = "div#ArticleContent > p:last-of-type"


class VietNamNet(Outlet):
    name = "VietNamNet"
    default_host = "vietnamnet.vn"
    terms = (gettext_noop("VietNamNet allows republishing only with its written consent."),)
    id_pattern = re.compile(r"^(?!/tac-gia/).*-([1-9]\d{4,8})\.html$")  # not authors' pages
    feed_path = "/{}.rss"
    feed_sections = {
        "chinh-tri": "Chính trị",
        "thoi-su": "Thời sự",
        "kinh-doanh": "Kinh doanh",
        "dan-toc-ton-giao": "Dân tộc và Tôn giáo",
        "giao-duc": "Giáo dục",
        "the-gioi": "Thế giới",
        "the-thao": "Thể thao",
        "van-hoa-giai-tri": "Văn hóa - Giải trí",
        "doi-song": "Đời sống",
        "tuan-viet-nam": "Tuần Việt Nam",
        "suc-khoe": "Sức khỏe",
        "phap-luat": "Pháp luật",
        "oto-xe-may": "Xe",
        "bat-dong-san": "Bất động sản",
        "du-lich": "Du lịch",
        "ban-doc": "Bạn đọc",
    }
    layout = Layout(
        title="h1.content-detail-title, h1.title, h1.video-detail__title",
        lead=".content-detail-sapo, .ArticleLead, .video-detail__sabo",
        body="#maincontent, #ArticleContent, .video-detail__content, "
        ".newsFeature__listInfomation-post",
        not_body="article, .ArticleLead, .article-relate, .inner-article, .video-detail__sabo, "
        ".ck-cms-insert-neww-group, .related-news",
        author=".article-detail-author__info .name",
        tags=".tag-cotnent a, .tagBoxContent a",
        date=".bread-crumb-detail__time, .ArticleDate, .publish-date",
    )

    def latest(self) -> list[Listing]:
        # The sitemap also has the sections whose feeds have stopped, such as technology.
        return [Listing(self.address("/sitemap-news.xml")), *self.feeds()]

    def day_listings(self, day: date) -> list[Listing]:
        return [Listing(self.address(f"/tin-tuc-24h-p0?{_by_date(day)}&cate="))]

    def second_day_listings(self, day: date) -> list[Listing]:
        # The day archive's later pages may forget the date.
        return [Listing(self.address("/sitemap.xml"))]

    def may_hold(self, url: str, day: date) -> bool:
        return _by_date(day) in unquote(url) or f"/sitemap-article-{day:%m-%Y}-" in url

    def author(self, page: Page) -> str:
        closing = page.first(OLD_BYLINE)
        if closing is None or not len(closing) or (closing.text or "").strip():
            return super().author(page)
        text = text_of(closing)
        if len(text) > body.MAX_BYLINE or text.endswith((".", "!", "?")):
            return ""
        name = body.signature(closing)
        remove(closing)
        return name


def _by_date(day: date) -> str:
    return f"bydate={day:%d/%m/%Y}-{day:%d/%m/%Y}"
