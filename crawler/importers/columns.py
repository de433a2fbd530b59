"""What people call each field, in Vietnamese and English."""

import re
from functools import lru_cache

from crawler.outlets.text import label_key

# Where a file has two columns for one field, the name listed first wins.
NAMES = {
    "url": "url, link, article url, source url, address, href, permalink, đường dẫn, liên kết, "
    "đường link, link bài viết, link bài, địa chỉ",
    "title": "title, headline, article title, heading, tiêu đề, tiêu đề bài viết, tiêu đề bài báo, "
    "tựa đề, tựa, tít, nhan đề, tên bài, tên bài viết, tên bài báo",
    "description": "description, lead, sapo, summary, abstract, excerpt, desc, mô tả, mô tả ngắn, "
    "tóm tắt, lời dẫn, trích yếu",
    "body": "body, content, text, full text, body text, article body, article text, main text, "
    "contents, nội dung, nội dung bài viết, nội dung bài báo, nội dung chính, văn bản, toàn văn",
    "author": "author, authors, byline, writer, tác giả, người viết, phóng viên",
    "section": "category, section, category name, chuyên mục, danh mục, thể loại, mục, lĩnh vực, "
    "chủ đề, topic, label, nhãn",
    "tags": "tags, tag, thẻ, từ khóa, keywords",
    "published": "published, published at, published date, published time, published on, "
    "publish date, publish time, publication date, date published, date publish, pub date, "
    "posted, posted at, post date, datetime, date, ngày đăng, ngày đăng bài, ngày giờ đăng, "
    "ngày xuất bản, ngày phát hành, ngày giờ, ngày tháng, ngày, day, timestamp, created at",
    "time": "time, giờ, giờ đăng, thời gian, thời gian đăng, thời điểm, thời điểm đăng",
    "source": "source, outlet, publisher, site, website, domain, newspaper, source name, nguồn, "
    "nguồn tin, nguồn báo, báo, tờ báo, tên báo",
}
TEXT_FIELDS = frozenset({"title", "description", "body"})
# Columns that only an export of articles has. A cell in Excel cannot hold the longest bodies.
OUTLET_NAME, OUTLET_SECTION = "outlet_name", "outlet_section"
BODY_PARTS = tuple(f"body_{part}" for part in range(2, 8))
REMARK = re.compile(r"\([^()]*\)\W*$")  # "Ngày đăng (dd/mm/yyyy)"

_RANKED = {
    label_key(name): (field, rank)
    for field, names in NAMES.items()
    for rank, name in enumerate(names.split(", "))
}


@lru_cache(maxsize=64)
def fields_of(header: tuple[str, ...]) -> tuple[str, ...]:
    """The field that each column holds. Any other column keeps its own name, in lower case."""
    found = [_RANKED.get(label_key(REMARK.sub("", name))) for name in header]
    fields = [name.strip().lower() for name in header]
    taken = set()
    for (field, _), position in sorted((match, n) for n, match in enumerate(found) if match):
        fields[position] = "" if field in taken else field
        taken.add(field)
    return tuple(fields)


def names_text(header: tuple[str, ...]) -> bool:
    return not TEXT_FIELDS.isdisjoint(fields_of(header))
