"""Tuổi Trẻ."""

import re

from crawler.outlets.base import gettext_noop
from crawler.outlets.shared_cms import SharedCms


class TuoiTre(SharedCms):
    name = "Tuổi Trẻ"
    default_host = "tuoitre.vn"
    terms = (
        gettext_noop(
            "Tuổi Trẻ's feeds are free for individuals and non-profit bodies that credit the "
            "source. Tuổi Trẻ may demand a stop at any time."
        ),
    )
    id_pattern = re.compile(r"-(\d{14,20})\.htm$")
    sitemap_index = "/sitemaps/index.rss"
    feed_path = "/{}.rss"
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
        "nhip-song-so": "Công nghệ",
        "khoa-hoc": "Khoa học",
        "van-hoa": "Văn hóa",
        "nhip-song-tre": "Nhịp sống trẻ",
        "xe": "Xe",
    }
