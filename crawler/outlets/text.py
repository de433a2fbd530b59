"""The little that is done to text before it is stored. Spelling is left to analysis."""

import html.entities
import re
import unicodedata

ENTITY = re.compile(r"&(?:amp;){0,3}(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[a-zA-Z][a-zA-Z0-9]{1,8};)")


def line(text: str) -> str:
    if text.isprintable() and "  " not in text:  # most text, and several times faster
        return text.strip()
    return " ".join(text.split())


def paragraphs(text: str) -> str:
    return "\n".join(filter(None, map(line, text.splitlines())))


def unescape(text: str) -> str:
    """Decode HTML entities, which feeds often escape twice. `R&D` and `?a=1&copy=2` stay."""
    return ENTITY.sub(_entity, text) if "&" in text else text


def label_key(name: str) -> str:
    """The form in which `Thể Thao`, `the-thao` and `THE_THAO` meet."""
    letters = unicodedata.normalize("NFD", name.lower().replace("đ", "d"))
    return "".join(letter for letter in letters if letter.isalnum())


def _entity(found: re.Match[str]) -> str:
    name = found[1]
    if name[0] == "#":
        return html.unescape("&" + name)
    return html.entities.html5.get(name, "&" + name)
