"""What people call each field, in Vietnamese and English."""

import re
from collections.abc import Mapping
from functools import lru_cache

from django.utils.translation import gettext_lazy as _

from crawler.outlets.text import label_key

LABELS = {
    "title": _("Title"),
    "description": _("Lead"),
    "body": _("Body"),
    "published": _("Date"),
    "time": _("Time of day"),
    "zone": _("Time zone"),
    "url": _("Address"),
    "source": _("Source"),
    "section": _("Category"),
    "author": _("Author"),
    "tags": _("Tags"),
}
# Where a file has two columns for one field, the name listed first wins.
NAMES = {
    "url": "url, link, article url, source url, address, href, permalink, đường dẫn, liên kết, "
    "đường link, link bài viết, link bài, địa chỉ, link gốc, link nguồn",
    "title": "title, headline, article title, heading, tiêu đề, tiêu đề bài viết, tiêu đề bài báo, "
    "tựa đề, tựa, tít, nhan đề, tên bài, tên bài viết, tên bài báo",
    "description": "description, lead, sapo, summary, abstract, excerpt, desc, mô tả, mô tả ngắn, "
    "tóm tắt, lời dẫn, trích yếu, short description, lead paragraph, snippet, teaser, intro, "
    "standfirst, trail text, tóm tắt nội dung, nội dung tóm tắt",
    "body": "body, content, text, full text, body text, article body, article text, main text, "
    "contents, nội dung, nội dung bài viết, nội dung bài báo, nội dung chính, văn bản, toàn văn, "
    "paragraphs, content text, content html, body html, nội dung chi tiết",
    "author": "author, authors, byline, writer, tác giả, người viết, phóng viên, author name, "
    "creator",
    "section": "category, section, category name, chuyên mục, danh mục, thể loại, mục, lĩnh vực, "
    "chủ đề, topic, label, nhãn, categories, section name, cate, cat, chuyên mục chính",
    "tags": "tags, tag, thẻ, từ khóa, keywords",
    "published": "published, published at, published date, published time, published on, "
    "publish date, publish time, publication date, date published, date publish, pub date, "
    "posted, posted at, post date, datetime, date, ngày đăng, ngày đăng bài, ngày giờ đăng, "
    "ngày xuất bản, ngày phát hành, ngày giờ, ngày tháng, ngày, day, timestamp, created at, "
    "publish at, publication time, time published, pub time, date posted, posted date, "
    "public date, release date, ngày tháng năm, thời gian xuất bản, created, created date, "
    "created time, seen date",
    "time": "time, giờ, giờ đăng, thời gian, thời gian đăng, thời điểm, thời điểm đăng",
    "zone": "time zone, tz, pub date tz, múi giờ",
    "source": "source, outlet, publisher, site, website, domain, newspaper, source name, nguồn, "
    "nguồn tin, nguồn báo, báo, tờ báo, tên báo, source domain, site name, publisher name, "
    "cơ quan báo chí, publication",
}
TEXT_FIELDS = frozenset({"title", "description", "body"})
LIST_FIELDS = frozenset({"tags", "author", "section", "body"})  # may come as tags/0, tags/1
# Columns that only an export of articles has. A cell in Excel cannot hold the longest bodies.
OUTLET_NAME, OUTLET_SECTION = "outlet_name", "outlet_section"
BODY_PARTS = tuple(f"body_{part}" for part in range(2, 8))
EXPORT_COLUMNS = frozenset({OUTLET_NAME, OUTLET_SECTION, *BODY_PARTS})

REMARK = re.compile(r"\([^()]*\)\W*$")  # "Ngày đăng (dd/mm/yyyy)"
NUMBERED = re.compile(r"(?:[/._ ]\d{1,3}|\[\d{1,3}\])(?:[/.]name)?$")
WORD_GAP = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
# Words that leave a name's meaning as it is. "Image", "crawled" and "updated" do not.
QUALIFIERS = frozenset(
    {"article", "news", "post", "item", "entry", "web", "share", "canonical", "original", "full"}
    | {"main", "raw", "clean", "list", "fields", "attributes", "meta", "metadata", "data", "og"}
    | {"rendered", "iso", "utc", "gmt", "bai", "viet", "tin"}
)

Positions = dict[str, tuple[int, ...]]  # by field, the columns that hold it

_RANKED = {
    label_key(name): (rank, field)
    for field, names in NAMES.items()
    for rank, name in enumerate(names.split(", "))
}
_LOOSELY = len(_RANKED)  # added to the rank of a name that is only like a listed one


def positions_of(header: tuple[str, ...], chosen: Mapping[str, str]) -> Positions:
    """Finds each field's columns. `chosen` holds the user's choices; "" leaves a field empty."""
    keys = list(map(name_key, header))
    found: Positions = {
        field: (header.index(name) if name in header else keys.index(name_key(name)),)
        for field, name in chosen.items()
        if name and name_key(name) in keys
    }
    taken = {position for (position,) in found.values()}
    settled = found.keys() | {field for field, name in chosen.items() if not name}
    matches = sorted((match, n) for n, match in enumerate(map(_match, header)) if match)
    for (_rank, field), position in matches:
        if position in taken or field in settled:
            continue
        if field not in found:
            found[field] = (position,)
        elif field in LIST_FIELDS and _are_numbered(header[found[field][0]], header[position]):
            found[field] += (position,)
    return found


def field_named(name: str) -> str:
    """The field that a column of this name would hold, or ""."""
    return match[1] if (match := _match(name)) else ""


def name_key(name: str) -> str:
    return label_key(name) or name


def words_of(name: str) -> list[str]:
    return [label_key(word) for word in WORD_GAP.split(name) if word]


@lru_cache(maxsize=4096)
def _match(name: str) -> tuple[int, str] | None:
    name = REMARK.sub("", name[:100]).strip()
    if exact := _RANKED.get(label_key(name)):
        return exact
    if name.lower() in BODY_PARTS:
        return None
    stem = NUMBERED.sub("", name)
    key = "".join(word for word in words_of(stem) if word not in QUALIFIERS)
    like = _RANKED.get(key) or _RANKED.get(key.removesuffix("s")) or _RANKED.get(key + "s")
    if not like or (stem != name and like[1] not in LIST_FIELDS):
        return None
    return like[0] + _LOOSELY, like[1]


def _are_numbered(first: str, other: str) -> bool:
    return first != other and NUMBERED.sub("", first) == NUMBERED.sub("", other)
