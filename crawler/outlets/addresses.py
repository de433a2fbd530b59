"""Web addresses, in the forms under which they are stored and compared."""

import re
from functools import lru_cache
from urllib.parse import urljoin

from common.hosts import bare

HOST = re.compile(r"(?=.{1,253}\Z)(?:[\w-]{1,63}\.)+[\w-]{1,63}")
ADDRESS = re.compile(
    r"(?P<scheme>https?://)(?P<host>[\w.-]{1,253})(?P<port>:\d{1,5})?"
    r"(?P<path>/[^?#]*)?(?:\?(?P<query>[^#]*))?(?:#.*)?",
    re.IGNORECASE,
)
TRACKING = re.compile(
    r"utm_|vn_(source|campaign|medium|term|thumb|aid)=|(fbclid|gclid|zarsrc|gidzl)="
    r"|gad_\w+=|(gbraid|wbraid|dclid|msclkid|ttclid|igshid|srsltid|mibextid|_ga|_gl)="
    r"|ref=\D*$|amp(=(1|true)?)?$|output(type)?=amp$",  # a `ref` with digits may name the article
    re.IGNORECASE,
)
SEPARATOR = re.compile(r"&(?:amp;)*")
HOME = re.compile(r"/(?:(?:index|home|trang-chu|404|not-found)(?:\.\w+|/)?)?")
ARTICLE_ENDING = re.compile(r"(?:-[^-]+){4}|\d{4}|[?&]\w+=\d")


# An article's address is asked about several times on its way into the store.
_parts = lru_cache(maxsize=4096)(ADDRESS.fullmatch)


@lru_cache(maxsize=4096)
def host_of(url: str) -> str:
    """The bare host, or "" for anything but an http or https address."""
    found = _parts(url)
    return bare(found["host"]) if found else ""


def path_of(url: str) -> str:
    found = _parts(url)
    return (found and found["path"]) or "/"


def is_home(url: str) -> bool:
    """Whether the address is a site's home page, or its page for missing articles."""
    return bool(HOME.fullmatch(path_of(url))) and "?" not in tidy(url)


def looks_like_article(url: str) -> bool:
    """Whether the address ends in a headline or a number, as a section's does not."""
    address = identity(url)
    return bool(ARTICLE_ENDING.search(address.rpartition("/")[2])) and "/" in address


def tidy(url: str) -> str:
    """The address without fragment and tracking marks; "" unless it is http or https."""
    found = _parts(url)
    if not found:
        return ""
    site = (found["scheme"] + found["host"]).lower() + (found["port"] or "")
    return site + (found["path"] or "") + _query(found)


def identity(url: str) -> str:
    """What all spellings of one address have in common."""
    found = _parts(url)
    if not found:
        return ""
    return bare(found["host"]) + (found["path"] or "").rstrip("/") + _query(found)


def resolve(base: str, link: str) -> str:
    """The tidy address to which a link on the page at `base` leads."""
    link = link.strip()
    try:
        return link and (tidy(link) or tidy(urljoin(base, link)))
    except ValueError:
        return ""


def _query(found: re.Match[str]) -> str:
    if not found["query"]:
        return ""
    kept = [part for part in SEPARATOR.split(found["query"]) if part and not TRACKING.match(part)]
    return "?" + "&".join(kept) if kept else ""
