"""Thanh Niên."""

import re

from crawler.outlets.base import gettext_noop
from crawler.outlets.shared_cms import SharedCms


class ThanhNien(SharedCms):
    name = "Thanh Niên"
    default_host = "thanhnien.vn"
    terms = (
        gettext_noop(
            "Thanh Niên asks for credit when its feeds are reused, and forbids copying without "
            "its written consent."
        ),
    )
    id_pattern = re.compile(r"-(\d{9,20})\.htm$")  # ten digits in 2021, eighteen today
    sitemap_index = "/sitemap.xml"
    feed_path = "/rss/{}.rss"
    feed_sections = {
        "thoi-su": "Thời sự",
        "the-gioi": "Thế giới",
        "the-thao": "Thể thao",
        "giai-tri": "Giải trí",
        "giao-duc": "Giáo dục",
        "suc-khoe": "Sức khỏe",
        "du-lich": "Du lịch",
        "chinh-tri": "Chính trị",
        "kinh-te": "Kinh tế",
        "cong-nghe": "Công nghệ",
        "doi-song": "Đời sống",
        "gioi-tre": "Giới trẻ",
        "van-hoa": "Văn hóa",
        "xe": "Xe",
    }
