"""Recognises an outlet's own marks of paid content: in a section, an address, a byline or a tag."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# All are written as in an address. These say so wherever they stand.
NOTICES = {
    "advertorial",
    "bai-pr",
    "bai-tai-tro",
    "bai-viet-duoc-tai-tro",
    "noi-dung-duoc-tai-tro",
    "noi-dung-tai-tro",
    "sponsored",
    "sponsored-content",
    "thong-tin-dich-vu",
}
# As a tag, these would only name the article's subject.
SECTIONS = {"quang-cao", "thong-tin-doanh-nghiep", "thong-tin-doanh-nghiep-san-pham"}
# At another outlet, a section of such a name may be its own work.
OWN_SECTIONS = {
    "thanhnien.vn": {"ban-can-biet"},
    "tuoitre.vn": {"can-biet"},
    "vietnamnet.vn": {"thi-truong-tieu-dung"},
}

_FOLDERS = re.compile(r"https?://[^/?#]+/([^?#]*)/")


def is_marked(host: str, section: str, url: str, author: str, tags: Iterable[str]) -> bool:
    folders = found[1].lower().split("/") if (found := _FOLDERS.match(url)) else []
    places = {_slug(section), _slug(author), *folders}
    paid = NOTICES | SECTIONS | OWN_SECTIONS.get(host, set())
    return bool(places & paid or NOTICES.intersection(map(_slug, tags)))


@lru_cache(maxsize=10_000)
def _slug(text: str) -> str:
    bare = unicodedata.normalize("NFD", text.lower().replace("đ", "d")).encode("ascii", "ignore")
    return "-".join(re.findall("[a-z0-9]+", bare.decode()))
