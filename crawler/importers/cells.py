"""The text in one cell or JSON value."""

import ast
import json
import re
import unicodedata
import warnings
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from crawler.importers.problems import BadCell

BLANKS = frozenset(
    {"", "-", "n/a", "#n/a", "na", "nan", "nat", "<na>", "null", "none", "undefined", "\\n", "[]"}
    | {"#ref!", "#value!", "#name?", "#div/0!", "#num!", "#null!"}
)
LONGEST_BLANK = max(map(len, BLANKS))
# Where APIs put the text when a field is an object.
TEXT_KEYS = ("name", "rendered", "main", "title", "text", "#text", "value", "term", "href", "url")
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
LIST = re.compile(r"\[\s*['\"{].*\]", re.DOTALL)
LINK_FORMULA = re.compile(r'=?HYPERLINK\(\s*"([^"]+)"', re.IGNORECASE)


class Linked(str):
    """The words of a spreadsheet's hyperlink."""

    target: str

    @classmethod
    def to(cls, target: str, words: object) -> "Linked":
        linked = cls(plain(words))
        linked.target = target.strip()
        return linked


def plain(cell: object) -> str:
    """A cell as the text that a spreadsheet shows for it."""
    if isinstance(cell, str):
        return cell.strip()
    if cell is None or cell != cell:  # NaN is how pandas writes an empty cell
        return ""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def unless_blank(value: str) -> str:
    """The value, or "" if it is a placeholder that programs write for an empty cell."""
    return "" if len(value) <= LONGEST_BLANK and value.lower() in BLANKS else value


def link_in(cell: object) -> str:
    if isinstance(cell, Linked):
        return cell.target
    formula = LINK_FORMULA.match(cell) if isinstance(cell, str) else None
    return formula[1] if formula else ""


def text_in(field: str, cell: Any) -> str:
    value = cell.strip() if isinstance(cell, str) else _text_of_other(field, cell)
    if "\x1b" in value:
        value = COLOUR_CODE.sub("", value)
    # Windows' Vietnamese encoding and macOS's folder names keep accents apart from their letters.
    return unicodedata.normalize("NFC", value)


def _text_of_other(field: str, cell: Any) -> str:
    if isinstance(cell, list):
        parts = texts_in(field, cell)
        kept = parts[:1] if field in ("section", "url", "source") else parts
        return ("; " if field == "author" else "\n").join(kept)
    if isinstance(cell, dict):
        given = [cell[key] for key in TEXT_KEYS if key in cell]
        if (cell and not given) or any(isinstance(value, list | dict) for value in given):
            raise _not_text(field)
        cell = next(filter(None, given), "")
    return plain(cell)


def texts_in(field: str, cells: list[Any]) -> list[str]:
    if any(isinstance(cell, list) for cell in cells):
        raise _not_text(field)
    return [text for cell in cells if (text := text_in(field, cell))]


def unpacked(cell: Any) -> Any:
    """Parses a list that JSON or pandas wrote into one cell. Any other cell is left as it is."""
    if isinstance(cell, str) and LIST.fullmatch(cell.strip()):
        for parse in (json.loads, _python_value):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                if isinstance(items := parse(cell.strip()), list):
                    return items
    return cell


def _python_value(text: str) -> object:
    with warnings.catch_warnings(action="ignore"):  # of stray backslashes
        # NumPy writes no commas, and Python would join its items into one.
        return ast.literal_eval(re.sub(r"(?<=[^\\,\[ ]')\s+(?='[^,\]])", ", ", text))


def _not_text(field: str) -> BadCell:
    return BadCell(_("“%(field)s” is not text") % {"field": field})
