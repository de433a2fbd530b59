"""The box that holds an article's text on a page of an unknown site."""

import unicodedata
from collections import Counter

from crawler.outlets.page import Element, text_of

LONGEST_LABEL = 80  # characters in a banner, a credit or a button


def gather(root: Element) -> Element | None:
    """The box with the most prose. Where advertisements split the text, its parts are joined."""
    prose: Counter[Element] = Counter()
    for paragraph in root.iter("p"):
        if (box := paragraph.getparent()) is not None:
            prose[box] += len(text_of(paragraph))
    if not prose:
        return None
    main = max(prose, key=prose.__getitem__)
    if not main.get("class") or _is_an_entry(main):
        return main
    place = _place(main)
    first, *others = (
        box
        for box in prose
        if box.get("class") == main.get("class") and _place(box) == place and not _is_an_entry(box)
    )
    for box in others:
        box.attrib.clear()
        first.append(box)
    return first


def trimmed(lines: list[str], box: Element | None) -> list[str]:
    """Drops the opening and closing labels that stand outside the text's box."""
    text = "" if box is None else unicodedata.normalize("NFC", text_of(box))  # as trafilatura's
    start, end = 0, len(lines)
    if 2 * len(text) < sum(map(len, lines)):  # the text is spread wider than this box
        return lines
    while start < end and _is_stray(lines[start], text):
        start += 1
    while start < end and _is_stray(lines[end - 1], text):
        end -= 1
    return lines[start:end]


def _is_stray(paragraph: str, text: str) -> bool:
    is_label = len(paragraph) <= LONGEST_LABEL and not paragraph.endswith((".", "!", "?", "…"))
    return is_label and paragraph not in text


def _place(box: Element) -> list[object]:
    """The box's ancestry, which is equal for the parts of one text within one <article>."""
    return [
        element if element.tag == "article" else (element.tag, element.get("class"))
        for element in (box, *box.iterancestors())
    ]


def _is_an_entry(box: Element) -> bool:
    """Whether the box is a teaser or a comment, of which a page also has several alike."""
    return "comment" in box.get("class", "").lower() or bool(box.xpath(".//h2/a|.//h3/a|.//h4/a"))
