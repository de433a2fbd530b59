"""Dân trí. It has no archive here: robots.txt disallows its listing pages."""

import re

from crawler.outlets.base import Layout, Outlet, gettext_noop


class DanTri(Outlet):
    name = "Dân trí"
    default_host = "dantri.com.vn"
    terms = (
        gettext_noop(
            "Dân trí is reported to cut off those who fetch in bulk, and its robots.txt disallows "
            "its listing pages, so only its feeds are followed. Read its terms before you collect."
        ),
    )
    id_pattern = re.compile(r"-(\d{14,20})\.htm$")
    feed_path = "/rss/{}.rss"
    feed_sections = {
        "thoi-su": "Thời sự",
        "the-gioi": "Thế giới",
        "the-thao": "Thể thao",
        "giai-tri": "Giải trí",
        "giao-duc": "Giáo dục",
        "suc-khoe": "Sức khỏe",
        "du-lich": "Du lịch",
        "kinh-doanh": "Kinh doanh",
        "phap-luat": "Pháp luật",
        "cong-nghe": "Công nghệ",
        "khoa-hoc": "Khoa học",
        "doi-song": "Đời sống",
        "bat-dong-san": "Bất động sản",
        "o-to-xe-may": "Ô tô - Xe máy",
    }
    # Class names have been generated since 2026; the named ones are the earlier layout's.
    layout = Layout(
        title="h1",
        lead="h1 ~ h2, .singular-sapo",
        body="#desktop-in-article, .singular-content",
        not_body=".dantri-widget, article",
        tags="a[data-content-name=article-tags][href*=tim-kiem]",  # the others lead to sections
        date="time",
    )
