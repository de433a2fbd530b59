"""RSS and Atom, read by feedparser. Dates are left as written, since it takes them for UTC."""

import codecs
import io
import re
from typing import Any, NamedTuple

from crawler.outlets import addresses, cleaning
from crawler.outlets.feeds import CONTROLS, FEED_ROOTS, ROOT

DECLARATION = re.compile(rb"<\?xml [^>]*>")
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Real feeds hold bare "&" and "<", HTML's entities and control characters, which XML forbids.
# Larger character references are left to `cleaning`: feedparser fails on half of an emoji.
FORBIDDEN = re.compile(
    rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|<(?![a-zA-Z_/!?])"
    rb"|&(?!(?:amp|lt|gt|quot|apos|#[3-9]\d|#x[2-7][0-9a-fA-F]);)",
    re.DOTALL,
)
ESCAPES = {b"&": b"&amp;", b"<": b"&lt;"}
COUNTER_PATH = "/~r/"  # FeedBurner and its kind count a click there, and then redirect


class Item(NamedTuple):
    urls: list[str]  # where the article may be, the likeliest first
    title: str
    lead: str
    section: str
    date: str


class Contents(NamedTuple):
    title: str
    items: list[Item]
    is_whole: bool


def read(content: bytes, url: str, content_type: str = "") -> Contents | None:
    """The feed that came from `url` with this Content-Type header. None if it is not a feed."""
    if content.startswith(UTF16_MARKS):
        content = content.decode("utf-16", "replace").encode()
    root = ROOT.search(content, 0, 4096)
    if not root or root[1].decode() not in FEED_ROOTS:
        return None
    parsed = _parse(_repaired(content, root.start()), url, content_type)
    is_atom = root[1] == b"feed"
    closing = re.search(rb"</(?:\w+:)?%b\s*>" % root[1], content)
    return Contents(
        title=_text(parsed["feed"].get("title_detail"), is_atom),
        items=[_item(entry, url, is_atom) for entry in parsed["entries"]],
        is_whole=bool(closing and parsed["version"]),
    )


def _repaired(content: bytes, root: int) -> bytes:
    """Makes the XML well-formed if it can, and drops a DOCTYPE, which could define entities."""
    declaration = DECLARATION.search(content, 0, root)
    markup = content[root:].translate(None, CONTROLS)
    markup = FORBIDDEN.sub(lambda found: ESCAPES.get(found[0], found[0]), markup)
    # feedparser would take a picture's title and description for the article's.
    markup = markup.replace(b"<media:", b"<media-").replace(b"</media:", b"</media-")
    return (declaration[0] if declaration else b"") + markup


def _parse(content: bytes, url: str, content_type: str) -> Any:
    import feedparser  # it is slow to import, and most commands read no feed

    text = content.decode(errors="replace")
    # Text that is UTF-8, but for a lead cut inside a letter, is UTF-8 whatever it is said to be.
    if 2 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore")):
        content, content_type = text.encode(), "application/xml; charset=utf-8"
    headers = {"content-type": content_type}
    if b"xml:base" in content:  # given an address, it also makes one of a guid such as "123"
        headers["content-location"] = url
    try:
        # Only a stream is safe: it takes bytes for a file's name, and a string for an address.
        return feedparser.parse(
            io.BytesIO(content),
            response_headers=headers,
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    except (ValueError, LookupError, AssertionError):  # its ways of giving up on broken markup
        return {"feed": {}, "entries": [], "version": ""}


def _item(entry: Any, url: str, is_atom: bool) -> Item:
    tag = (entry.get("tags") or [{}])[0]
    dates = (entry[name] for name in ("published", "updated") if name in entry)
    return Item(
        urls=_urls(entry, url),
        title=_text(entry.get("title_detail"), is_atom),
        # Without a description, `summary` is the whole text and has no details.
        lead=_text(entry.get("summary_detail"), is_atom),
        section=cleaning.title(tag.get("term") or ""),
        date=cleaning.title(next((date for date in dates if isinstance(date, str) and date), "")),
    )


def _urls(entry: Any, base: str) -> list[str]:
    links = [link.get("href") for link in entry.get("links", []) if link["rel"] == "alternate"]
    stated = (link for link in [entry.get("feedburner_origlink"), *links] if isinstance(link, str))
    urls = [addresses.resolve(base, link) for link in stated]
    urls.append(addresses.tidy(entry.get("id", "")))
    return sorted(filter(None, urls), key=lambda url: COUNTER_PATH in url)


def _text(detail: Any, is_atom: bool) -> str:
    """A field as plain text. Atom says whether it is HTML, and for RSS that is guessed."""
    if not detail:
        return ""
    is_plain = is_atom and detail.get("type") == "text/plain"
    return (cleaning.plain if is_plain else cleaning.title)(detail["value"])
