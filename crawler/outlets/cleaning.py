"""Takes markup and the outlet's own marks out of titles, leads and authors, crawled or imported."""

import re
import unicodedata

from common.hosts import bare
from crawler.outlets import addresses
from crawler.outlets.page import Page, text_of
from crawler.outlets.text import label_key, line, unescape

# Only the tags that editors use, so that "<Tên phim>" and "a < b" stay.
MARKUP = re.compile(
    r"</?(?:a|b|i|u|p|br|em|strong|span|font|div|img|sup|sub|small|mark|h[1-6]|ul|li|table|figure)"
    r"(?:\s*/?|\s+[\w:-]+\s*=[^<>]*)>|</[a-z]+>",
    re.IGNORECASE,
)
# With a comma it is a dateline, which is the writer's: "(Huế, 4.3.2025) - ".
BRACKETED_STAMP = re.compile(r"[(\[][^()\[\],]{2,30}[)\]] ?[-–—] ?(?!\d+[.,]?\d*%)")
BARE_STAMP = re.compile(r"(?P<name>[\w.& ]{3,30}?)(?: [-–—] ?|[-–—] )")
# Initials that cannot be told from the host. Any capitals would also match "MU - Arsenal".
INITIALS = frozenset(
    {"TTO", "TTCT", "TNO", "TPO", "NDO", "NLĐO", "SGGP", "SGGPO", "SKĐS", "GD&TĐ", "QĐND"}
    | {"ANTD.VN", "HNMO", "VHO", "PLO", "PNO", "LĐO", "KTĐT", "DNVN"}
)
SITE = re.compile(r"[\w.-]{2,}\.(?:vn|com|net|org)", re.IGNORECASE)


def title(text: str) -> str:
    """One line of plain text, from text that may hold HTML."""
    text = text.strip().removeprefix("<![CDATA[").removesuffix("]]>")
    if "<" in text and MARKUP.search(text):
        text = text_of(Page(text.encode(errors="ignore")).root)
    return plain(text)


def lead(text: str, host: str) -> str:
    """A lead as one line of plain text, without the outlet's stamp. `host` is "" if unknown."""
    return without_stamp(title(text), host)


def author(text: str, host: str) -> str:
    """The authors who are people. Outlets name themselves where they know no author."""
    names = map(line, title(text).split(";"))
    return "; ".join(name for name in names if name and not _is_a_site(name, host))


def plain(text: str) -> str:
    """Makes one line of text that is not HTML, composing accents that Windows-1258 keeps apart."""
    return unicodedata.normalize("NFC", line(unescape(text)))


def without_stamp(text: str, host: str) -> str:
    """Removes an opening "(Dân trí) - ", "TTO - " or "VOV.VN - "."""
    if found := BRACKETED_STAMP.match(text):
        return text[found.end() :]
    found = BARE_STAMP.match(text)
    if not found or not (found["name"] in INITIALS or _names_host(found["name"], host)):
        return text
    rest = text[found.end() :]
    return text if rest[:1].islower() else rest  # "Thanh niên - lực lượng đi đầu" is a sentence


def _is_a_site(name: str, host: str) -> bool:
    return bool(SITE.fullmatch(name) or addresses.host_of(name)) or _names_host(name, host)


def _names_host(name: str, host: str) -> bool:
    host = bare(host)
    return bool(host) and label_key(name) in (label_key(host), label_key(host.partition(".")[0]))
