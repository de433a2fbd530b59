"""One record of a user's file, as an article or as the reason why it is none."""

import re
from typing import Any, NamedTuple
from urllib.parse import unquote

from django.utils.translation import gettext as _

from crawler.importers import times
from crawler.importers.cells import link_in, plain, text_in, texts_in, unless_blank, unpacked
from crawler.importers.columns import BODY_PARTS, LIST_FIELDS, OUTLET_SECTION
from crawler.importers.problems import BadCell, BadRow, Remedy
from crawler.importers.reading import Record
from crawler.outlets import addresses, cleaning
from crawler.outlets.fields import MAX_LENGTHS, ArticleFields
from crawler.outlets.page import Page, paragraphs_of
from crawler.outlets.text import label_key, unescape

NO_SECTION = ("uncategorised", "uncategorized")
# The steps of a path or a breadcrumb that come before the section.
NOT_A_SECTION = ("", "vi", "vn", "en", "home", "trangchu", "category", "chuyenmuc", "danhmuc", "c")
PAGE_ENDING = re.compile(r"(?:-c?\d+)?(?:\.\w{2,5})?$")
BREADCRUMB = re.compile(r"\s[>»›]\s")
BLOCK = re.compile(r"</?(?:p|div|br)\b", re.IGNORECASE)
VISIBLE = re.compile(r"[^\s\x00-\x1f\ud800-\udfff]")
LOST_LETTER = re.compile(r"[^\W\d]\?+[a-zà-ỹ]|\ufffd")  # "C?u R?ch Mi?u"
IN_FILE_LENGTHS = MAX_LENGTHS | {"section": MAX_LENGTHS["url"]}  # it may be given as an address


class Row(NamedTuple):
    place: str  # "news.csv:12"
    fields: ArticleFields  # `degraded` if a program lost its Vietnamese letters
    source: str  # a host or an outlet's name, as the file gives it
    extra: dict[str, str]  # the other columns, by their names in lower case


def to_row(record: Record, month_first: bool) -> Row | BadRow:
    try:
        return _row(record, month_first)
    except BadCell as bad:
        return BadRow(record.place, *bad.args)


def _row(record: Record, month_first: bool) -> Row:
    place, cells, others = record
    # An export holds the stored text, in which "</p>" or an author called "Na" is meant.
    is_export = OUTLET_SECTION in others
    if others.get(BODY_PARTS[0]):
        parts = [cells.get("body"), *(others.pop(name, "") for name in BODY_PARTS)]
        cells["body"] = "".join(str(part or "") for part in parts)
    texts = dict.fromkeys(MAX_LENGTHS, "")
    for name, limit in IN_FILE_LENGTHS.items():
        if (cell := cells.get(name)) is not None:
            cell = unpacked(cell) if name in LIST_FIELDS and not is_export else cell
            texts[name] = _within(limit, name, text_in(name, cell))
    moment = times.published(
        cells.get("published"), cells.get("time"), cells.get("zone"), month_first
    )
    source = unless_blank(text_in("source", cells.get("source", "")))
    url = _address(texts["url"], cells, source)
    if url and addresses.is_home(url):  # as a key, it would make one article of many
        url, source = "", source or addresses.host_of(url)
    texts = texts if is_export else _tidied(texts, addresses.host_of(url) or source)
    title, lead, body = texts["title"], texts["description"], texts["body"]
    if not (VISIBLE.search(title) or VISIBLE.search(lead) or VISIBLE.search(body)):
        raise BadCell(_("it has no title, lead or body"), Remedy.COLUMN if others else None)
    tags = _tags(cells.get("tags"))
    fields = ArticleFields(
        url=url,
        title=title,
        description=lead,
        body=body,
        author=texts["author"],
        section=_within(MAX_LENGTHS["section"], "section", texts["section"]),
        tags=tags if is_export or not tags else tuple(filter(unless_blank, tags)),
        published=moment.time if moment else None,
        time_known=bool(moment and moment.time_known),
        degraded=not is_export and _has_lost_letters(title or lead or body[:300]),
    )
    extra = {name: unless_blank(plain(cell)) for name, cell in others.items()}
    return Row(place, fields, source, extra)


def _within(limit: int, field: str, text: str) -> str:
    if len(text) > limit:
        reason = _("“%(field)s” is longer than %(limit)d characters")
        raise BadCell(reason % {"field": field, "limit": limit})
    return text


def _tidied(texts: dict[str, str], host: str) -> dict[str, str]:
    author = unless_blank(texts["author"])
    return {
        "title": cleaning.title(unless_blank(texts["title"])),
        "description": cleaning.lead(unless_blank(texts["description"]), host),
        "body": texts["body"] and _without_markup(unless_blank(texts["body"])),
        "author": author and cleaning.author(author, host),
        "section": texts["section"] and _section(unless_blank(texts["section"])),
    }


def _without_markup(value: str) -> str:
    """Turns a body that a scraper or a feed left as HTML into plain paragraphs."""
    if "<" in value and cleaning.MARKUP.search(value):
        if not BLOCK.search(value):  # the paragraphs are then its lines
            value = value.replace("\n", "<br>")
        value = "\n".join(paragraphs_of(Page(value.encode(errors="ignore")).root))
    return unescape(value)


def _has_lost_letters(text: str) -> bool:
    return ("?" in text or "\ufffd" in text) and len(LOST_LETTER.findall(text)) > 1


def _section(value: str) -> str:
    """The top-level section, also from its address, its path or a breadcrumb."""
    if not value or value.lower() in NO_SECTION:
        return ""
    if value.startswith("/") or addresses.host_of(value):
        path = value if value.startswith("/") else addresses.path_of(value)
        steps = [PAGE_ENDING.sub("", step).replace("-", " ") for step in unquote(path).split("/")]
    elif len(steps := BREADCRUMB.split(value)) == 1:
        return value
    top = next((step for step in steps if label_key(step) not in NOT_A_SECTION), "")
    return top[:1].upper() + top[1:]


def _address(written: str, cells: dict[str, Any], source: str) -> str:
    """The row's address: from its column or that cell's link, else from the title or source."""
    if addresses.host_of(written) and not written.endswith(("...", "…")):
        return written
    link = link_in(cells.get("url"))
    if not (value := link or unless_blank(written)):
        links = link_in(cells.get("title")), link_in(cells.get("source")), source
        return next((link for link in links if link and addresses.looks_like_article(link)), "")
    completed = value if addresses.host_of(value) else "https://" + value.removeprefix("//")
    if not addresses.HOST.fullmatch(addresses.host_of(completed)):
        reason = _("“%(value).80s” is not an http or https address") % {"value": value}
        raise BadCell(reason, Remedy.COLUMN)
    return completed


def _tags(cell: object) -> tuple[str, ...]:
    if not cell or cell == "[]":
        return ()
    if isinstance(cell := unpacked(cell), list):
        return tuple(texts_in("tags", cell))
    value = text_in("tags", cell)
    separator = next((mark for mark in ";|\n" if mark in value), ",")
    return tuple(filter(None, map(str.strip, value.split(separator))))
