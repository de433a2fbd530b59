"""VnExpress: text, photo, video and live articles, from 2021 to the markup of November 2026."""

import re
from datetime import date

from common.clock import start_of
from crawler.outlets.base import Layout, Listing, Outlet, gettext_noop
from crawler.outlets.declared import Declared, split_tags
from crawler.outlets.page import Page

# Feed name, section, and its number in the day archive.
SECTIONS = [
    ("thoi-su", "Thời sự", 1001005),
    ("the-gioi", "Thế giới", 1001002),
    ("kinh-doanh", "Kinh doanh", 1003159),
    ("khoa-hoc-cong-nghe", "Khoa học công nghệ", 1006219),
    ("goc-nhin", "Góc nhìn", 1003450),
    ("bat-dong-san", "Bất động sản", 1005628),
    ("suc-khoe", "Sức khỏe", 1003750),
    ("the-thao", "Thể thao", 1002565),
    ("giai-tri", "Giải trí", 1002691),
    ("phap-luat", "Pháp luật", 1001007),
    ("giao-duc", "Giáo dục", 1003497),
    ("gia-dinh", "Đời sống", 1002966),
    ("oto-xe-may", "Xe", 1001006),
    ("du-lich", "Du lịch", 1003231),
    ("y-kien", "Ý kiến", 1001012),
    ("tam-su", "Tâm sự", 1001014),
    ("thu-gian", "Thư giãn", 1001011),
]
DAY_LISTING = "/category/day/cateid/{0}/fromdate/{1}/todate/{2}/allcate/{0}"


class VnExpress(Outlet):
    name = "VnExpress"
    default_host = "vnexpress.net"
    terms = (
        gettext_noop(
            "VnExpress's feeds are free for individuals and non-profit bodies that credit the "
            "source. VnExpress may demand a stop at any time."
        ),
        gettext_noop("Commercial copying, distribution or publishing needs its written consent."),
        gettext_noop(
            "Its robots.txt is reported to disallow the agent name Scrapy, the library that "
            "Trendsite is built on. Trendsite gives its own name and obeys the rules for that name."
        ),
    )
    # Live coverage has a timeline and a summary ("tổng thuật") under one id.
    id_pattern = re.compile(r"-(\d{7,9})(?:-tong-thuat)?\.html$")
    feed_path = "/rss/{}.rss"
    feed_sections = {name: section for name, section, _ in SECTIONS} | {"tin-moi-nhat": ""}
    layout = Layout(
        title="h1.title-detail",
        lead="p.description",
        body=".fck_detail",
        # A photo story's captions are its text. Each also has a hidden copy over its picture.
        not_body=".description, .author_mail, .Image, .list-news, .list_link, .box-tinlienquanv2, "
        ".wrap_video, .box_embed_video_parent, .block_thumb_slide_show",
        stamps="span.location-stamp",
        author="p.author_mail strong",
        section="ul.breadcrumb a",
        date="span.date",
    )

    def day_listings(self, day: date) -> list[Listing]:
        start = int(start_of(day).timestamp())
        return [
            Listing(self.address(DAY_LISTING.format(number, start, start + 86_399)), section)
            for _, section, number in SECTIONS
        ]

    def tags(self, page: Page, declared: Declared) -> tuple[str, ...]:
        return split_tags(page.meta.get("its_tag", ""))
